import { existsSync } from "node:fs";
import { expect, test } from "vitest";
import { analyse } from "../../src/review/analyse.ts";
import { compare, hcl, reasons, request, treeOf } from "../review/support.ts";
import { claim, each, hits, SIZED, unit } from "./support.ts";

const MODULE = { "modules/app/main.tf": SIZED };
const SOURCE = "../../modules//app";
const INCLUDE = hcl('include "root" {', 'path = find_in_parent_folders("root.hcl")', "}");
const PROD = "live/prod/terragrunt.hcl";
const edit = (before, after, others = {}) => compare({ ...MODULE, ...others, [PROD]: before }, { [PROD]: after });

test("a changed parent reaches every unit that includes it, in one comment", async () => {
  const units = {
    "live/dev/terragrunt.hcl": INCLUDE + unit(SOURCE),
    [PROD]: INCLUDE + unit(SOURCE),
    "live/alone/terragrunt.hcl": unit(SOURCE),
  };
  const parent = (size) => ({ "live/root.hcl": `inputs = { size = "${size}" }\n` });
  expect(hits(await compare({ ...MODULE, ...units, ...parent("50Gi") }, parent("5Gi")))).toEqual([
    "live/root.hcl:1 live/dev@live/dev live/prod@live/prod",
  ]);
});

test("a changed module is judged with each unit's inputs, and not with its defaults", async () => {
  const units = { "live/dev/terragrunt.hcl": unit(SOURCE, 'size = "1Gi"'), [PROD]: unit(SOURCE, 'size = "50Gi"') };
  const result = await compare({ ...MODULE, ...units }, { "modules/app/main.tf": SIZED.replace("var.size", '"5Gi"') });
  expect(hits(result)).toEqual(["modules/app/main.tf:11 live/prod@live/prod"]);
});

test("a unit that turns to another module is compared with the one that it ran", async () => {
  const result = await edit(unit(SOURCE), unit("../../modules//next"), { "modules/next/main.tf": claim('"1Gi"') });
  expect(result.findings.map(({ rule }) => rule)).toEqual(["destructive-replace"]);
});

test("a new unit replaces nothing", async () => {
  expect(await compare(MODULE, { [PROD]: unit(SOURCE, 'size = "1Gi"') })).toMatchObject({ findings: [], skipped: [] });
});

test.each([
  "dependency.disk.outputs.size",
  'get_env("SIZE", "1Gi")',
  'run_cmd("touch", "kubesnag-ran-this")',
  'yamldecode(sops_decrypt_file("secrets.yaml")).size',
])("%s is unknown: no verdict, and no silence when it replaces a literal", async (value) => {
  const dependency = hcl('dependency "disk" {\nconfig_path = "../disk"', 'mock_outputs = { size = "1Gi" }', "}");
  const open = dependency + unit(SOURCE, `size = ${value}`);
  const result = await edit(unit(SOURCE, 'size = "50Gi"'), open);
  expect(result.findings.filter(({ severity }) => severity === "error")).toEqual([]);
  expect(result.findings.length + result.skipped.length).toBe(1);
  expect(await edit(open, `# Edited.\n${open}`)).toMatchObject({ findings: [], skipped: [] });
  expect(existsSync("kubesnag-ran-this")).toBe(false);
});

test("a changed unit whose source is remote is listed", async () => {
  const remote = (size) => unit("git::https://example.com/modules.git//kubernetes-app?ref=v1", `size = "${size}"`);
  const result = await edit(remote("50Gi"), remote("5Gi"));
  expect([hits(result), reasons(result)]).toEqual([[], [expect.stringContaining("the source of live/prod")]]);
});

test.each([
  ["does not parse", "inputs = {\n"],
  ["includes a file that is not there", INCLUDE + unit(SOURCE)],
  ["includes itself", hcl('include {\npath = "terragrunt.hcl"\n}') + unit(SOURCE)],
])("a unit that %s is listed, and nothing is concluded", async (_, text) => {
  const result = await edit(unit(SOURCE, 'size = "50Gi"'), text);
  expect([hits(result), reasons(result)]).toEqual([[], [expect.stringContaining(PROD)]]);
});

test.each(["terragrunt.stack.hcl", "terragrunt.hcl.json"])("a changed %s is listed", async (name) => {
  expect(reasons(await compare(MODULE, { [`live/${name}`]: "{}" }))).toEqual([expect.stringMatching(/are not read/)]);
});

test("where not every unit can be read, the nearest are, and one line says so", async () => {
  const units = each(5, (index) => [`live/u${index}/terragrunt.hcl`, INCLUDE + unit(SOURCE)]);
  const base = { ...MODULE, ...units, "live/root.hcl": 'inputs = { size = "50Gi" }\n' };
  const head = treeOf({ ...base, "live/root.hcl": "inputs = {}\n" }, { searchBudget: 3 });
  const result = await analyse({ ...request(base, {}), head });
  expect(result.findings[0].affects).toHaveLength(3);
  expect(reasons(result)).toEqual([expect.stringContaining("only the nearest 3 of 5 Terragrunt units")]);
});
