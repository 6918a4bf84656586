import { expect, test } from "vitest";
import { LIMITS } from "../../src/limits.ts";
import {
  audit,
  call,
  compare,
  configMapYaml,
  cronJob,
  cronYaml,
  deployment,
  FRAGMENTS,
  hcl,
  LIMITED,
  manifest,
  reasons,
  rules,
} from "./support.ts";

const sound = { "sound/main.tf": cronJob('"TZ=UTC 0 3 * * *"') };
const range = (count, make) => Array.from({ length: count }, (_, index) => make(index));
const locals = (...lines) => `locals {\n${lines.join("\n")}\n}\n`;
const scheduledBy = (expression, ...lines) => ({
  "main.tf": cronJob("X").replace("X", () => expression) + locals(...lines),
});
const doubling = (first, next) =>
  scheduledBy("local.v60", `v0 = ${first}`, ...range(60, (i) => `v${i + 1} = ${next(`local.v${i}`)}`));
const aliasBomb = configMapYaml(
  `a0: &a0 [x, x]\n${range(40, (i) => `a${i + 1}: &a${i + 1} [*a${i}, *a${i}]\n`).join("")}`,
);

test.each([
  [
    "HCL that does not parse",
    { "main.tf": 'resource "a" "b" {\n  x = \n}\n' },
    /^main.tf: cannot be read as HCL: expected a value/,
  ],
  ["YAML that does not parse", { "a.yaml": configMapYaml("data: [a\nb: }") }, /^a.yaml: cannot be read as YAML/],
  ["bytes that are not text", { "main.tf": Buffer.from("\0GITCRYPT\0") }, /not text/],
  ["a huge file", { "main.tf": "#".repeat(LIMITS.fileBytes + 1) }, /larger than/],
  ["deep HCL", { "main.tf": locals(`a = ${"[".repeat(50_000)}`) }, /nested more than/],
  ["a long chain of operators", scheduledBy(range(50_000, () => "1").join("+")), /levels deep/],
  ["a long chain of indexes", scheduledBy(`local.a${"[0]".repeat(50_000)}`, "a = []"), /levels deep/],
  ["deep flow YAML", { "a.yaml": configMapYaml(`a: ${"[".repeat(50_000)}${"]".repeat(50_000)}`) }, /nested more than/],
  ["deep block YAML", { "a.yaml": configMapYaml(`a:\n${"- ".repeat(50_000)}x`) }, /nested more than/],
  ["aliases that multiply", { "a.yaml": aliasBomb }, /aliases expand/],
  ["the same, decoded", { "a.yaml": aliasBomb, "main.tf": manifest('yamldecode(file("a.yaml"))') }, /aliases expand/],
  [
    "loops that multiply",
    scheduledBy("[for a in local.r : [for b in local.r : [for c in local.r : c]]]", "r = range(1000)"),
    /steps/,
  ],
  ["a string that doubles", doubling('"ab"', (it) => `"\${${it}}\${${it}}"`), /string|steps/],
  ["a list that doubles", doubling("[1]", (it) => `concat(${it}, ${it})`), /grows past/],
  ["a product", scheduledBy("setproduct(local.r, local.r, local.r)", "r = range(1000)"), /grows past/],
  ["too many instances", { "main.tf": deployment("", { top: ["count = 1000000000"] }) }, /instances/],
  ["a cycle of locals", scheduledBy("local.a", "a = local.b", "b = local.a"), /cycle/],
  ["a cycle of modules", { "a/main.tf": call("../b") + deployment(), "b/main.tf": call("../a") }, /cycle/],
  [
    "a template that renders itself",
    { ...scheduledBy('templatefile("t.tpl", {})'), "t.tpl": '${templatefile("t.tpl", {})}' },
    /levels deep/,
  ],
  ["a cycle of links", { "a.tf": "-> b.tf", "b.tf": "-> a.tf" }, /cycle of symbolic links/],
  ["a link out of the tree", { "main.tf": "-> ../outside.tf" }, /leaves the repository/],
  ["an absolute link", { "main.tf": "-> /outside.tf" }, /leaves the repository/],
  ["a file above the tree", { "main.tf": manifest('yamldecode(file("../outside.yaml"))') }, /outside the repository/],
  ["an absolute file", { "main.tf": manifest('yamldecode(file("/outside.yaml"))') }, /outside the repository/],
])("%s is listed with its cause, and the rest is reviewed", async (_, files, cause) => {
  const result = await audit({ ...sound, ...files });
  expect(rules(result)).toEqual(["cron-tz sound/main.tf"]);
  expect(reasons(result)).toContainEqual(expect.stringMatching(cause));
});

test("a tree that doubles by sharing is never written out", async () => {
  const { "main.tf": text } = doubling("[1]", (it) => `[${it}, ${it}]`);
  const files = (leaf) => ({ "main.tf": deployment("args = local.v60") + text.replace("v0 = [1]", `v0 = [${leaf}]`) });
  expect(reasons(await compare(files(1), files(2)))).toContainEqual(expect.stringMatching(/values/));
});

test("a pattern that would make a backtracking matcher hang is evaluated", async () => {
  const files = scheduledBy(`can(regex("^(a+)+$", "${"a".repeat(200)}!")) ? "@daily" : "TZ=UTC @daily"`);
  expect(rules(await audit(files))).toEqual(["cron-tz main.tf"]);
});

test("YAML as large as people really have is reviewed", async () => {
  const text = cronYaml("TZ=UTC 0 3 * * *") + range(81_000, (i) => `key${i}: some longer value\n`).join("");
  expect(rules(await audit({ "big.yaml": text }, FRAGMENTS))).toEqual(["cron-tz big.yaml"]);
});

test("nothing is concluded from a module with a broken file", async () => {
  const job = manifest('{ apiVersion = "batch/v1", kind = "Job", metadata = { name = "a", namespace = "b" } }');
  const result = await compare(
    { "job.tf": job, "web.tf": deployment(LIMITED) },
    { "job.tf": `${job}}`, "web.tf": deployment() },
  );
  expect(rules(result)).toEqual([]);
  expect(reasons(result)).toEqual([expect.stringMatching(/^job.tf: cannot be read as HCL/)]);
  expect(result.incomplete).toEqual(["job.tf", "web.tf"]);
});

test("a base that does not parse is said", async () => {
  const result = await compare({ "main.tf": "{" }, { "main.tf": hcl("locals {}") });
  expect(reasons(result)).toEqual([expect.stringContaining("the base's version cannot be read")]);
});

test("a large audit checks every YAML file", async () => {
  const result = await audit({
    ...Object.fromEntries(range(1200, (index) => [`${index}.yaml`, configMapYaml()])),
    "broken.yaml": configMapYaml("data: ["),
    "typo.yaml": configMapYaml("dat: {}"),
  });
  expect([rules(result), reasons(result).length]).toEqual([["unknown-field typo.yaml"], 1]);
});
