import { describe, expect, test } from "vitest";
import { LIMITS } from "../../src/limits.ts";
import { call, compare, hcl, reasons } from "../review/support.ts";
import { claim, hits, variable } from "./support.ts";

const edit = (text, from, to, others = {}) =>
  compare({ "main.tf": text, ...others }, { "main.tf": text.replace(from, to) });
const NAMES = hcl("locals {\nnames = {", 'dev = "small"', 'prod = "large"', "}\n}");
const named = (name) => claim('"1Gi"', name);

describe("maps and conditions by environment", () => {
  test.each([
    ["local.names[var.env]", variable("env")],
    ["local.names[var.env]", variable("env", 'default = "dev"')],
    ['lookup(local.names, var.env, "other")', variable("env")],
    ['try(local.names[var.env], "other")', variable("env")],
    ["local.names[terraform.workspace]", ""],
    ['var.env == "prod" ? local.names.prod : "other"', variable("env")],
    ['"prod" != var.env ? "other" : local.names.prod', variable("env", 'default = "dev"')],
    ['contains(["prod"], var.env) ? local.names.prod : "other"', variable("env")],
  ])("%s is judged for each value", async (name, declaration) => {
    const result = await edit(NAMES + declaration + named(name), '"large"', '"huge"');
    expect([hits(result), reasons(result)]).toEqual([["main.tf:4 .@prod"], []]);
  });

  test.each(['try(local.names[var.env], "other")', 'lookup(local.names, var.env, "other")'])(
    "%s is judged for any other value",
    async (name) => {
      const { findings } = await edit(NAMES + variable("env") + named(name), '"other"', '"rest"');
      expect(findings).toMatchObject([{ severity: "error", affects: [{ environment: null }] }]);
    },
  );

  test.each(["config/@.yaml", "config/@/values.yaml"])("the files %s name the values", async (pattern) => {
    const [prod, path] = [pattern.replace("@", "prod"), pattern.replace("@", "${var.env}")];
    const base = { "main.tf": variable("env") + named(`yamldecode(file("${path}")).name`), [prod]: "name: a\n" };
    const result = await compare(base, { [prod]: "name: b\n", [pattern.replace("@", "dev")]: "name: c\n" });
    expect(result).toMatchObject({
      findings: [{ severity: "error", affects: [{ environment: "prod" }] }],
      skipped: [],
    });
  });

  test("files name no values for a variable that is not about a place", async () => {
    const base = {
      "main.tf": variable("part", 'default = "a"') + named('yamldecode(file("${var.part}.yaml"))'),
      "a.yaml": "a",
      "b.yaml": "b",
    };
    expect(hits(await compare(base, { "b.yaml": "c" }))).toEqual([]);
  });

  test("through a module's argument", async () => {
    const root = { "main.tf": variable("env") + call("./app", "stage = var.env") };
    const module = NAMES + variable("stage") + named("local.names[var.stage]");
    const result = await compare(
      { ...root, "app/main.tf": module },
      { "app/main.tf": module.replace("large", "huge") },
    );
    expect(hits(result)).toEqual(["app/main.tf:4 .@prod"]);
  });

  test("not where a var file sets the variable", async () => {
    const text = NAMES + variable("env") + named("local.names[var.env]");
    expect(hits(await edit(text, '"large"', '"huge"', { "terraform.tfvars": 'env = "dev"\n' }))).toEqual([]);
  });

  test("a var file that is named like a key stands for that workspace", async () => {
    const text = NAMES + variable("zone") + named("local.names[terraform.workspace]");
    const files = { "dev.tfvars": "zone = 1\n", "prod.tfvars": "zone = 2\n" };
    expect(hits(await edit(text, '"large"', '"huge"', files))).toEqual(["main.tf:4 .@prod"]);
  });

  test("a new key of a lookup is a new environment", async () => {
    const text = NAMES + variable("env") + named('lookup(local.names, var.env, "other")');
    expect(hits(await edit(text, '"large"', '"large"\n    test = "tiny"'))).toEqual([]);
  });

  test("past the bound on values, one line says so", async () => {
    const keys = (count) => Array.from({ length: count }, (_, index) => `e${index} = "a${index}"`);
    const run = (count) =>
      edit(
        hcl("locals {\nnames = {", ...keys(count), "}\n}") + variable("env") + named("local.names[var.env]"),
        /"a(\d)/g,
        '"b$1',
      );
    expect(reasons(await run(LIMITS.namedValues))).toEqual([]);
    const result = await run(LIMITS.namedValues + 1);
    expect(result.findings).toHaveLength(LIMITS.namedValues);
    expect(reasons(result)).toEqual([expect.stringMatching(/only 32 of the values/)]);
  });
});

describe("two unknowns", () => {
  const data = hcl('data "aws_ssm_parameter" "name" {', "name = local.path", 'tags = { a = "1" }', "}");
  const text = data + hcl('locals {\npath = "/one"\n}') + named("data.aws_ssm_parameter.name.value");
  const told = (result) => [...result.findings.map(({ rule }) => rule), ...reasons(result)];

  test("are not equal if what they are computed from has changed", async () => {
    expect(told(await edit(text, "/one", "/two"))).toHaveLength(1);
  });

  test.each([
    ["the tags that a data source searches by", '"1"', '"2"'],
    ["a blank in a string", "/one", "/o ne"],
    ["the text after a # in a string", '"/one #1"', '"/one #2"'],
  ])("are not equal after an edit of %s", async (_, from, to) => {
    expect(told(await edit(from.includes("#") ? text.replace('"/one"', from) : text, from, to))).toHaveLength(1);
  });

  test("are equal after an edit of a comment", async () => {
    expect(told(await edit(text, "local.path", "local.path # the name"))).toEqual([]);
  });

  test("are equal after an edit of a resource's tags", async () => {
    const managed = text.replace('data "', 'resource "').replace("data.aws", "aws");
    expect(told(await edit(managed, '"1"', '"2"'))).toEqual([]);
  });
});

test.each([
  ["a local", hcl('locals {\nfolder = "app"\n}'), "./modules/${local.folder}"],
  ["a constant variable", variable("folder", 'default = "app"'), "./modules/${var.folder}"],
])("a module source built from %s is followed", async (_, declaration, source) => {
  const root = (size) => declaration + call(source, `size = "${size}"`);
  const base = { "main.tf": root("50Gi"), "modules/app/main.tf": variable("size") + claim() };
  expect(hits(await compare(base, { "main.tf": root("5Gi") }))).toEqual(["main.tf:6 .@null"]);
  const inModule = await compare(base, { "modules/app/main.tf": variable("size") + claim('"5Gi"') });
  expect(inModule.findings.map(({ message }) => message)).toEqual([expect.stringContaining("from `50Gi` to `5Gi`")]);
});
