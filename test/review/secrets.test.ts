import { describe, expect, test } from "vitest";
import { writeOut } from "../../conformance/cases.ts";
import { loads, manifest, manifestOf, paragraphs, resource, text, yaml } from "../../conformance/kit/index.ts";
import { renderJson } from "../../src/output/json.ts";
import { renderMarkdown } from "../../src/output/markdown.ts";
import { renderSarif } from "../../src/output/sarif.ts";
import { renderText } from "../../src/output/text.ts";
import { analyse } from "../../src/review/analyse.ts";
import { memoryTree } from "../../src/source/memory-tree.ts";

const VALUE = "hunter2";

const review = (head, base = "") => analyse({ head: memoryTree(writeOut(head)), base: memoryTree(writeOut(base)) });

/** The result as a whole is what the GitHub layer gets. */
function expectHidden(result) {
  for (const render of [renderText, renderJson, renderMarkdown, renderSarif, JSON.stringify]) {
    expect(render(result)).not.toContain(VALUE);
    expect(render(result)).not.toContain(btoa(VALUE));
  }
}

const typed = (end, top = "") => resource("kubernetes_secret_v1", { top, end });
const twice = (expression) => typed(`data = {\nkey = base64encode(${expression})\n}`);
const inYaml = (root, main = loads("app.yaml")) => ({ "main.tf": main, "app.yaml": yaml("Secret", { root }) });
const heredoc = (root) => manifestOf(`yamldecode(<<-EOT\n${yaml("Secret", { root })}\nEOT\n)`);
const templated = `templatefile("app.yaml", { password = "${VALUE}" })`;
const parts = manifestOf("yamldecode(each.value)", 'for_each = toset(split("---", file("app.yaml")))');
/** Puts a fix for another rule on the line that holds the value. */
const beside = (value) => `{ password = ${value}, cpu = "0.5" }`;
const quota = (cpu) => manifest("ResourceQuota", { name: "quota", spec: `hard = { cpu = ${cpu} }` });

describe("a Secret's value is in no output", () => {
  test.each(
    Object.entries({
      inline: manifest("Secret", { root: `stringData = {\npassword = "${VALUE}"\n}` }),
      "a misspelt argument": typed(`string_data = { key = "${VALUE}" }`),
      "a misspelt block": typed(`stringData { key = "${VALUE}" }`),
      "a misspelt key of a manifest": manifestOf(
        `{ apiVersion = "v1", kind = "Secret", dta = { a = "${VALUE}" }, status = {} }`,
      ),
      "another key of a template": {
        "main.tf": manifestOf('yamldecode(templatefile("app.yaml", { a = var.a }))'),
        "app.yaml": `apiVersion: v1\nkind: Secret\nmetadata: { name: a, namespace: b }\nstatus:\n  password: ${VALUE}\${a}`,
      },
      "a one-line map": manifest("Secret", { root: `stringData = { user = var.user, password = "${VALUE}" }` }),
      "a one-line manifest": manifestOf(
        `{ apiVersion = "v1", kind = "Secret", data = { a = "${btoa(VALUE)}" }, status = {} }`,
      ),
      "a call's argument": twice(`"${VALUE}"`),
      "part of a string": twice(`"pg://\${var.user}:${VALUE}@db"`),
      "a branch that is not taken": twice(`true ? var.password : "${VALUE}"`),
      "a fallback": twice(`lookup(var.passwords, "db", "${VALUE}")`),
      "encoded JSON": twice(`jsonencode({\npassword = "${VALUE}"\n})`),
      "a heredoc value": manifest("Secret", { root: `stringData = {\nkey = <<-EOT\n${VALUE}\nEOT\n}` }),
      "a neighbour that would be aligned anew": typed(`data = {\nlong_name = filebase64("a")\nb = "${VALUE}"\n}`),
      "a merge": typed(`data = merge(var.more, { a = base64encode("${VALUE}") })`),
      "a loop": typed(`data = { for k, v in { a = "${VALUE}" } : k => base64encode(v) }`),
      YAML: inYaml(`stringData:\n  password: ${VALUE}`),
      "a YAML block scalar": inYaml(`stringData:\n  key: |\n    # ${VALUE}\n    ${VALUE}: x`),
      "a YAML flow map": inYaml(`stringData: { password: ${VALUE} }`),
      "a YAML comment after a value": inYaml(`stringData:\n  password: x # was ${VALUE}`),
      JSON: {
        "main.tf": manifestOf('jsondecode(file("app.json"))'),
        "app.json": `{ "apiVersion": "v1", "kind": "Secret", "stringData": { "password": "${VALUE}" } }`,
      },
      "YAML in a heredoc": heredoc(`stringData:\n  password: ${VALUE}`),
      "a template's variable, at a call that fails": inYaml(
        "stringData:\n  password: ${password}\n---\nkind: Other",
        manifestOf(`yamldecode(${templated})`),
      ),
      "documents as the keys of for_each": inYaml(`stringData:\n  password: ${VALUE}`, parts),
      "a local": paragraphs(
        `locals {\napp = ${beside(`"${VALUE}"`)}\n}`,
        twice("local.app.password"),
        quota("local.app.cpu"),
      ),
      "a local that a fix would edit": paragraphs(
        `locals {\nkey = base64encode("${VALUE}")\n}`,
        typed("data = { key = local.key }"),
      ),
      "a default": paragraphs(
        `variable "app" {\ndefault = ${beside(`"${VALUE}"`)}\n}`,
        twice("var.app.password"),
        quota("var.app.cpu"),
      ),
      "a file of values": {
        "main.tf": paragraphs('variable "app" {}', twice("var.app.password"), quota("var.app.cpu")),
        "terraform.tfvars": `app = ${beside(`"${VALUE}"`)}`,
      },
    }),
  )("%s", async (_, files) => {
    const result = await review(files);
    expect(result.findings).not.toEqual([]);
    expectHidden(result);
  });

  const caller = (value) => `module "app" {\nsource = "./app"\npassword = "${value}"\n}`;
  const child = paragraphs(
    'variable "password" {}',
    typed("data_wo_revision = 1\n\ndata_wo = {\nkey = var.password\n}"),
  );
  const writeOnly = (value) => typed(`data_wo_revision = 1\ndata_wo = { key = "${value}" }`);

  test.each(
    Object.entries({
      "an argument of a module": [caller("old"), caller(VALUE)].map((main) => ({
        "main.tf": main,
        "app/main.tf": child,
      })),
      "an edit next to its revision": [writeOnly("old"), writeOnly(VALUE)],
      "data that is removed": [typed(`data = { key = "${VALUE}" }`), typed("")],
      "the line at which split cuts": ["old", `a---${VALUE}`].map((value) =>
        inYaml(`stringData:\n  password: ${value}`, parts),
      ),
    }),
  )("%s", async (_, [base, head]) => {
    const result = await review(head, base);
    expect(result.findings).not.toEqual([]);
    expectHidden(result);
  });

  test.each([
    `|${VALUE}`,
    `"a" ${VALUE}`,
    `"\\U${VALUE}!"`,
    `*${VALUE}`,
    `[${VALUE}`,
    `x\n] ${VALUE}`,
    `x\n${VALUE}`,
    `%${VALUE}`,
  ])("the reason why %j is no YAML", async (value) => {
    const files = inYaml(`stringData:\n  password: ${value}`);
    for (const result of [await review(files), await review({ "app.yaml": files["app.yaml"] })]) {
      expect(result.skipped).not.toEqual([]);
      expectHidden(result);
    }
  });
});

test("an excerpt shows the keys", async () => {
  const { findings } = await review(inYaml(`stringData:\n  user: \${user}\n  password: ${VALUE}\ntype: Opaque`));
  expect(findings[0]?.excerpt).toEqual(["stringData:", "  user: ${user}", "  password: (hidden)"]);
});

test("the lines with values are passed on with a fix", async () => {
  const { secretLines } = await review(typed(`data = {\na = base64encode(var.a)\nb = "${VALUE}"\n}`));
  expect(secretLines).toEqual([{ file: "main.tf", line: 9, endLine: 9 }]);
});

describe("a fix that repeats no value is offered", () => {
  test.each(
    Object.entries({
      "a variable with a default": paragraphs(`variable "password" {\ndefault = "${VALUE}"\n}`, twice("var.password")),
      "a value on the next line": typed(`data = {\na = base64encode(var.a)\nb = "${VALUE}"\n}`),
      "keys, paths and separators": twice(
        'join(",", [var.all["db"], lookup(var.all, "api", null), file("key.pem"), substr(var.a, 0, 4), "${var.a}:${var.b}"])',
      ),
      "a value between the lines that change": twice(`jsonencode({\npassword = "${VALUE}"\n})`),
      "the keys of encoded JSON": twice('jsonencode({ "user" = var.user })'),
      "another field of the same local": paragraphs(
        `locals {\napp = {\npassword = "${VALUE}"\n\ncpu = "0.5"\n}\n}`,
        typed("data = { key = local.app.password }"),
        quota("local.app.cpu"),
      ),
      "a revision for a one-line map": typed(`data_wo = { key = "${VALUE}" }`),
      "another key of the YAML": inYaml(`data:\n  password: ${btoa(VALUE)}\nstatus: {}`),
      "another key of the heredoc": heredoc(`data:\n  password: ${btoa(VALUE)}\nstatus: {}`),
      "a ConfigMap in the same file": {
        "main.tf": parts,
        "app.yaml": text`
          ${yaml("Secret", { root: `data:\n  password: ${btoa(VALUE)}` })}
          ---
          ${yaml("ConfigMap", { root: "data:\n  mode: fast\nstatus: {}" })}`,
      },
    }),
  )("%s", async (_, files) => {
    const result = await review(files);
    expect(result.findings.map(({ fix }) => fix !== null)).toEqual([true]);
    expectHidden(result);
  });
});

test("a long chain of locals is followed to its end", async () => {
  const chain = Array.from({ length: 5000 }, (_, index) => `v${index} = local.v${index + 1}`);
  const locals = `locals {\n${chain.join("\n")}\n\nv5000 = "${VALUE}"\n}`;
  const { secretLines } = await review(paragraphs(locals, twice("true ? var.a : local.v0")));
  expect(secretLines.map(({ line }) => line)).toEqual([5003]);
});
