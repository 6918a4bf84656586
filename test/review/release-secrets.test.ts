import { expect, test } from "vitest";
import { writeOut } from "../../conformance/cases.ts";
import { renderGitLab } from "../../src/output/gitlab.ts";
import { renderMarkdown } from "../../src/output/markdown.ts";
import { renderSarif } from "../../src/output/sarif.ts";
import { renderText } from "../../src/output/text.ts";
import { compare, hcl } from "./support.ts";

const VALUE = "hunter2";
const sensitive = (text) => `variable "password" {\nsensitive = true\ndefault = "${text}"\n}`;
const release = (body, before = "") =>
  hcl(
    before,
    'resource "helm_release" "app" {\nname = "app"\nrepository = "https://charts.example.test"\nchart = "app"\nversion = "1.0.0"',
    body,
    "}",
  );
const secret = (name) => `apiVersion: v1\nkind: Secret\nmetadata:\n  name: ${name}\nstringData:\n  key: ${VALUE}\n`;
const documents = (text) => ({
  "all.yaml": text,
  "main.tf": hcl(
    'data "kubectl_file_documents" "all" {\ncontent = file("all.yaml")\n}',
    'resource "kubectl_manifest" "all" {\nfor_each = toset(data.kubectl_file_documents.all.documents)\nyaml_body = each.value\n}',
  ),
});

test.each([
  ["a sensitive variable in set", release('set = [{ name = "a", value = var.password }]', sensitive(VALUE))],
  ["one with a comma", release('set = [{ name = "a", value = var.password }]', sensitive(`${VALUE},b`))],
  ["a comma in set_sensitive", release(`set_sensitive = [{ name = "a", value = "${VALUE},b" }]`)],
  ["a comma in set_wo", release(`set_wo = [{ name = "a", value = "${VALUE},b" }]\nset_wo_revision = 1`)],
  ["set_wo without its revision", release(`set_wo = [{ name = "a", value = "${VALUE}" }]`)],
  [
    "a block of provider 2",
    release(
      `set_sensitive {\nname = "a"\nvalue = "${VALUE}"\n}`,
      'terraform {\nrequired_providers {\nhelm = { version = "3.1.1" }\n}\n}',
    ),
  ],
  ["a key twice in values", release('values = ["a: ${var.password}\\na: b"]', sensitive(VALUE))],
  ["a document that is an instance's key", documents(secret("Not_A_Name"))],
  ["such a document, edited", documents(`${secret("a")}  more: b\n`), documents(secret("a"))],
])("the value is in no output: %s", async (_, head, base = "") => {
  const result = await compare(writeOut(base), writeOut(head));
  expect(result.findings).not.toEqual([]);
  for (const render of [renderText, renderMarkdown, renderSarif, renderGitLab, JSON.stringify])
    expect(render(result)).not.toContain(VALUE);
});
