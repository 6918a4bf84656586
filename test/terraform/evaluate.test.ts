import { expect, test } from "vitest";
import { byEvaluator } from "../../conformance/expressions.ts";
import { expressions } from "../../fixtures/expressions.ts";
import { newestAllowed } from "../../src/terraform/versions.ts";
import { audit, cronJob, hcl, reasons, rules } from "../review/support.ts";

test("the values that the conformance suite compares with terraform console", async () => {
  const values = await byEvaluator();
  const text = expressions.map((expression, index) => `${expression}\n=> ${values[index]}\n`).join("\n");
  await expect(text).toMatchFileSnapshot("../../fixtures/expressions.txt");
});

const scheduled = (expression) =>
  audit({ "main.tf": cronJob("X").replace("X", () => expression) + hcl('variable "open" {}') });

test.each([
  'var.open ? "0 0 L * *" : "@daily"',
  'merge({ at = "0 0 L * *" }, var.open).at',
  'lookup(var.open, "at", "0 0 L * *")',
  'try(var.open.at, "0 0 L * *")',
  'coalesce(var.open, "0 0 L * *")',
  'concat(var.open, ["0 0 L * *"])[0]',
  '[for it in ["0 0 L * *", "@daily"] : it if it != var.open][0]',
  '"${var.open} 0 L * *"',
  "data.external.schedule.result.at",
  'not_yet_invented("0 0 L * *")',
])("%s is unknown, and said to be", async (expression) => {
  const result = await scheduled(expression);
  expect(rules(result)).toEqual([]);
  expect(reasons(result)).toEqual([expect.stringContaining("could not be checked")]);
});

test.each([
  'merge(var.open, { at = "0 0 L * *" }).at',
  '{ at = "0 0 L * *", other = var.open }.at',
  'false && var.open ? "@daily" : "0 0 L * *"',
  'yamldecode("at: 0 0 L * *\\nother: ${var.open}").at',
])("%s is known in spite of the variable", async (expression) => {
  expect(rules(await scheduled(expression))).toEqual(["cron-schedule main.tf"]);
});

test.each([
  [["~> 2.23.0"], "2.23.0"],
  [["~> 2.0, < 2.39.0"], "2.38.0"],
  [[">= 2.21.1", "<= 2.30.0"], "2.23.0"],
  [["= 2.35.0"], "2.35.0"],
  [["!= 3.1.0"], "2.38.0"],
  [["> 3", "< 2"], undefined],
])("the constraints %j choose %s", (constraints, expected) => {
  expect(newestAllowed(constraints, ["2.23.0", "2.38.0", "3.1.0"])).toBe(expected);
});
