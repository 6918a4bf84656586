import { readdirSync, readFileSync } from "node:fs";
import { diffLines } from "diff";
import { describe, expect, test } from "vitest";
import { exampleOf, sectionsOf } from "../../scripts/docs/examples.ts";
import { currentPage } from "../../scripts/docs/rule-page.ts";
import { currentReadme, RULES_BY_HARM } from "../../scripts/docs/rule-table.ts";
import { checks } from "../../src/checks/index.ts";
import { analyse } from "../../src/review/analyse.ts";
import { fixAll } from "../../src/review/fix-all.ts";

const folder = new URL("../../docs/rules/", import.meta.url);

function changedLines(before, after) {
  return diffLines(before, after).flatMap(({ added, removed, value }) =>
    added || removed ? value.split("\n").flatMap((line) => (line.trim() ? (added ? "+" : "-") + line : [])) : [],
  );
}

test("every rule has a page, and every page a rule", () => {
  expect(readdirSync(folder).sort()).toEqual(checks.map(({ id }) => `${id}.md`).sort());
});

test("the README lists every rule once, as `npm run docs` writes it", () => {
  expect(Object.values(RULES_BY_HARM).flat().sort()).toEqual(checks.map(({ id }) => id).sort());
  const readme = readFileSync(new URL("../../README.md", import.meta.url), "utf8");
  expect(readme).toContain("(docs/rules/cron-tz.md)");
  expect(readme).toBe(currentReadme(readme));
});

describe.each(checks)("the page of $id", (check) => {
  const { id, evidence } = check;
  const page = () => readFileSync(new URL(`${id}.md`, folder), "utf8");
  const read = () => sectionsOf(page());

  test("names its forms and shows the real message, as `npm run docs` writes them", async () => {
    expect(page()).toBe(await currentPage(check, page()));
  });

  test("has every section, and links the rule's evidence", () => {
    const sections = read();
    expect(Object.keys(sections)).toEqual(["Example", "What happens", "Remedy", "Versions", "Evidence"]);
    for (const link of evidence) expect(sections.Evidence).toContain(link);
  });

  test("has an example that trips this rule alone, and shows the fix that kubesnag makes", async () => {
    const { Remedy } = read();
    const { head, request } = exampleOf(page());
    const { findings, skipped } = await analyse(request);
    expect([...new Set(findings.map(({ rule }) => rule))]).toEqual([id]);
    expect(skipped).toEqual([]);

    const { files } = await fixAll(request);
    const made = [...files].flatMap(([path, text]) => changedLines(head[path], text));
    const shown = [...Remedy.matchAll(/^```diff \S+\n(.*?)^```/gms)].flatMap(([, text]) => text.match(/^[+-].*\S.*/gm));
    expect(shown.sort()).toEqual(made.sort());
  });
});
