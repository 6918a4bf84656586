import { expect, test } from "vitest";
import { loadCases, rulesWithFixtures } from "../conformance/cases.ts";
import { onDefaultVersions } from "../conformance/default-versions.ts";

const rules = rulesWithFixtures();
const cases = (await Promise.all(rules.map((rule) => loadCases(rule)))).flat();

test("the default versions hold fixtures of every rule, and need one of each program", () => {
  const selected = onDefaultVersions(cases, rules);
  expect([...new Set(selected.map(({ rule }) => rule))]).toEqual(rules);
  expect(new Set(selected.map((it) => `${it.provider} ${it.kubernetes} ${it.terraform}`)).size).toBe(1);
});

test.each([
  ["only on an older provider", (it) => ({ ...it, provider: "2.38.0" })],
  ["only on an older Kubernetes", (it) => ({ ...it, kubernetes: "1.29" })],
  ["only on an older Terraform", (it) => ({ ...it, terraform: "1.7.5" })],
  ["on no cluster", (it) => ({ ...it, fixture: { ...it.fixture, outcome: undefined } })],
  ["in no fixture", (it) => ({ ...it, fixture: { ...it.fixture, finds: [] } })],
])("a rule that fires %s is named", (_, change) => {
  const changed = cases.filter(({ rule }) => rule === "job-suspend").map(change);
  expect(() => onDefaultVersions(changed, ["job-suspend"])).toThrow(/fires job-suspend$/);
});
