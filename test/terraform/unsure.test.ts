import { expect, test } from "vitest";
import { audit, cronJob, hcl, reasons, rules } from "../review/support.ts";

const VARIABLES = hcl(
  'variable "open" {}',
  'variable "none" {\ntype = list(string)\ndefault = []\n}',
  'variable "text" {\ndefault = "plain"\n}',
);
const scheduledIf = (condition, more = "") =>
  audit({ "main.tf": cronJob(`${condition} ? "0 0 L * *" : "0 0 L * *"`) + VARIABLES + more });

// In each of these Terraform's answer rests on a type that the value does not show.
test.each([
  "var.none == tolist([])",
  "[null] == [tostring(null)]",
  '(true ? ["a"] : []) == ["a"]',
  '(true ? [1] : ["a"]) == ["1"]',
  'regexall("a", "a") == ["a"]',
  "merge(tomap({ a = 1 }), null) == { a = 1 }",
  "can(tolist([{ a = 1 }, null]))",
  "can(tolist([1, true, var.open]))",
  "can(coalescelist(null, [1]))",
  "can(base64decode(var.open))",
  'can(tonumber("Inf"))',
])("%s is unknown", async (condition) => {
  const result = await scheduledIf(condition);
  expect(rules(result)).toEqual([]);
  expect(reasons(result)).toEqual([expect.stringContaining("could not be checked")]);
});

test.each(["base64decode(var.text)", "tolist(var.text)", "keys(var.text)"])(
  "what follows the failure of %s rests on the variable's default",
  async (call) => {
    const { findings } = await audit({ "main.tf": cronJob(`try(${call}, "0 0 L * *")`) + VARIABLES });
    expect(findings.map(({ message }) => message)).toEqual([expect.stringContaining("var.text")]);
  },
);

test("values that share their parts are compared without being written out", async () => {
  const doubled = Array.from({ length: 60 }, (_, n) => `v${n + 1} = [local.v${n}, local.v${n}]`);
  const result = await scheduledIf("local.v60 == local.v60", hcl("locals {", "v0 = [1]", ...doubled, "}"));
  expect(rules(result)).toEqual(["cron-schedule main.tf"]);
});
