import { expect, test } from "vitest";
import { call, compare, deployment, fixed, hcl } from "./support.ts";

const SET = 'limits = { cpu = "1" }';
const module = (variable = "type = map(string)", more = "") =>
  hcl(`variable "limits" {\ndefault = null\n${variable}\n}\nvariable "replica_count" {}\n${more}`) +
  deployment("resources {\nlimits = var.limits\n}");
const caller = (...lines) => call("./app", "replica_count = 1", ...lines);
const fixKind = async (text, head = caller()) =>
  (await compare({ "main.tf": caller(SET), "app/main.tf": text }, { "main.tf": head })).findings.map(
    ({ fix }) => fix?.kind,
  );

test.each([[[]], [["limits = null"]]])("limits that a call drops with %j are cleared in the call", async (lines) => {
  const base = { "main.tf": caller(SET), "app/main.tf": module("", 'output "count" {\nvalue = var.replica_count\n}') };
  expect(await fixed(base, { "main.tf": caller(...lines) })).toEqual({ "main.tf": caller("limits = {}") });
});

test.each([
  ["a type that needs keys", module("type = object({ cpu = string })")],
  ["a validation", module('validation {\ncondition = var.replica_count > 0\nerror_message = "No."\n}')],
  ["another reader", module("", 'output "isLimited" {\nvalue = var.limits != null\n}')],
])("the call is left alone where the variable has %s", async (_, text) => {
  const kinds = await fixKind(text);
  expect(kinds).toHaveLength(1);
  expect(kinds).not.toContain("empty-in-call");
});

test("an argument that other inputs may fill is not overwritten", async () => {
  const head = `${caller("limits = var.size")}variable "size" {\n  default = null\n}\n`;
  const kinds = await fixKind(module(), head);
  expect(kinds).toHaveLength(1);
  expect(kinds).not.toContain("empty-in-call");
});
