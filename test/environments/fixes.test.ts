import { describe, expect, test } from "vitest";
import { audit, compare, cronJob, fixed, hcl } from "../review/support.ts";
import { claim, unit, variable } from "./support.ts";

const MODULE = variable("at") + cronJob("var.at");
const [DAILY, SUNDAY, MENDED] = ["@daily", "0 0 * * 7", "0 0 * * 0"].map((it) => `at = "${it}"\n`);

describe("a literal of one environment", () => {
  const inVarFile = (others, text = SUNDAY, path = "prod.tfvars") =>
    compare({ ...others, [path]: DAILY }, { [path]: text });

  test("is fixed in its var file", async () => {
    expect(await fixed({ "main.tf": MODULE, "prod.tfvars": DAILY }, { "prod.tfvars": SUNDAY })).toEqual({
      "prod.tfvars": MENDED,
    });
  });

  test.each([
    [
      "an output reads the variable",
      () => inVarFile({ "main.tf": MODULE + hcl('output "at" {\nvalue = var.at\n}') }),
      /output/,
    ],
    [
      "the rest of the fix is in the module",
      () => audit({ "main.tf": MODULE, "prod.tfvars": 'at = "CRON_TZ=UTC 0 0 * * *"\n' }),
      /would reach every environment/,
    ],
    [
      "another root gets the same file",
      () =>
        inVarFile(
          {
            "a/main.tf": MODULE + variable("x"),
            "b/main.tf": variable("at") + variable("x"),
            "vars/prod/a.tfvars": "x = 1\n",
            "vars/prod/b.tfvars": "x = 1\n",
          },
          SUNDAY,
          "vars/prod/common.tfvars",
        ),
      /get their values from the same file/,
    ],
    [
      "it stands in Terragrunt's locals",
      () =>
        audit({
          "app/main.tf": MODULE,
          "prod/terragrunt.hcl": hcl("locals {", SUNDAY, "}") + unit("../app", "at = local.at"),
        }),
      /not written in `inputs` itself/,
    ],
    [
      "another unit reads this unit's inputs",
      () =>
        audit({
          "app/main.tf": MODULE,
          "prod/terragrunt.hcl": unit("../app", SUNDAY),
          "other/main.tf": variable("sum"),
          "other/terragrunt.hcl":
            'inputs = { sum = md5(read_terragrunt_config("../prod/terragrunt.hcl").inputs.at) }\n',
        }),
      /get their values from the same file/,
    ],
    [
      "it stands in a parent that other units include",
      () =>
        audit({
          "app/main.tf": MODULE,
          "root.hcl": hcl("inputs = {", SUNDAY, "}"),
          "prod/terragrunt.hcl": hcl('include {\npath = "../root.hcl"\n}') + unit("../app"),
        }),
      /get their values from the same file/,
    ],
  ])("is not fixed where %s", async (_, run, reason) => {
    expect((await run()).findings).toMatchObject([{ fix: null, message: expect.stringMatching(reason) }]);
  });
});

test("a fix in the module is withheld if it does not hold in every environment, even with one chosen", async () => {
  const module = (schedule) => variable("day") + cronJob(schedule);
  const base = { "main.tf": module('"@daily"'), "dev.tfvars": 'day = "1"\n', "prod.tfvars": 'day = "7"\n' };
  const change = { "main.tf": module('"0 0 * * ${var.day}"') };
  for (const settings of [{}, { environment: "prod" }]) {
    const { findings } = await compare(base, change, { settings });
    expect(findings).toHaveLength(1);
    expect(findings[0].fix?.edits.filter(({ file }) => file === "main.tf") ?? []).toEqual([]);
  }
});

describe("a sensitive variable's value is in no part of the result", () => {
  const secret = (name) => variable(name, "sensitive = true");
  const shown = ({ findings, skipped }) => JSON.stringify([findings, skipped]);

  test.each([
    ["a var file", (name) => ({ "prod.tfvars": `name = "${name}"\n` })],
    ["Terragrunt", (name) => ({ "prod/terragrunt.hcl": unit("..", `name = "${name}"`) })],
  ])("as a name from %s", async (_, inputs) => {
    const module = { "main.tf": secret("name") + claim('"1Gi"', '"data-${var.name}"') };
    const result = await compare({ ...module, ...inputs("hunter1") }, inputs("hunter2"));
    expect(result.findings).toHaveLength(1);
    expect(shown(result)).not.toContain("hunter");
  });

  test("where the base had it as a literal", async () => {
    const head = {
      "main.tf": secret("name") + claim('"1Gi"', '"data-${var.name}"'),
      "terraform.tfvars": 'name = "hunter2"\n',
    };
    const result = await compare({ "main.tf": claim('"1Gi"', '"hunter2"') }, head);
    expect(result.findings).toHaveLength(1);
    expect(shown(result)).not.toContain("hunter");
  });

  test("as a value that a rule judges, and would fix", async () => {
    const result = await audit({ "main.tf": secret("at") + cronJob("var.at"), "prod.tfvars": 'at = "41 13 * * 7"\n' });
    expect(result.findings).toMatchObject([{ rule: "cron-schedule", fix: null }]);
    expect(shown(result)).not.toContain("41 13");
  });

  test("beside a literal that would be fixed, since a suggestion repeats the line", async () => {
    const values = { "prod.tfvars.json": '{ "token": "hunter2", "at": "0 0 * * 7" }\n' };
    const result = await audit({ "main.tf": secret("token") + MODULE, ...values });
    expect(result.findings).toHaveLength(1);
    expect(shown(result)).not.toContain("hunter");
  });
});
