import { describe, expect, test } from "vitest";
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
  manifest,
  treeOf,
} from "./support.ts";

const PREFIXED = '"CRON_TZ=Europe/Oslo 0 3 * * *"';
const REFUSED = '"0 3 * * 7"';
const locals = (...lines) => hcl("locals {", ...lines, "}");
const variable = (name, ...lines) => hcl(`variable "${name}" {`, ...lines, "}");
const output = (value) => hcl('output "it" {', `value = ${value}`, "}");
const other = (line) => hcl('resource "aws_x" "it" {', line, "}");
const main = (...texts) => ({ "main.tf": texts.join("\n") });
const withLine = (text, line) => text.replace("{\n", `{\n${line}\n`);
const lifecycle = (text, line) => text.replace(/\}\n$/, `lifecycle {\n${line}\n}\n}\n`);
const REPORT = "kubernetes_cron_job_v1.report";

const settings = { "settings.yaml": `schedule: ${REFUSED}\nowner: shop\n` };
const fromSettings = [locals('s = yamldecode(file("${path.module}/settings.yaml"))'), cronJob("local.s.schedule")];
const child = (...texts) => ({ "app/main.tf": texts.join("\n") });
const pod = (cpu) =>
  manifest(
    `{\napiVersion = "v1"\nkind = "Pod"\nmetadata = { name = "a", namespace = "b" }\nspec = { containers = [{ name = "c", image = "c:1", resources = { limits = { cpu = ${cpu} } } }] }\n}`,
  );
const scaled = (top) => deployment("", { top }).replace("spec {", "spec {\nreplicas = 3");
const autoscaler = (top = "", name = '"web"') =>
  hcl(
    `resource "kubernetes_horizontal_pod_autoscaler_v2" "web" {\n${top}\nmetadata {\nname = "web"\n}`,
    `spec {\nmax_replicas = 9\nscale_target_ref {\napi_version = "apps/v1"\nkind = "Deployment"\nname = ${name}\n}\n}\n}`,
  );
const overlay = (patches, more = {}) => ({
  "base/cron.yaml": cronYaml(PREFIXED),
  "base/kustomization.yaml": "resources: [cron.yaml]\n",
  "us/kustomization.yaml": `resources: [../base]\n${patches}`,
  ...more,
});
const jsonPatch = (path, name = "report") =>
  `patches:\n- target: { kind: CronJob, name: ${name} }\n  patch: |\n    - { op: replace, path: ${path}, value: x }\n`;
const templated = (rest) => ({
  ...main(variable("a", "default = 1"), manifest('yamldecode(templatefile("a.yaml", { a = var.a }))')),
  "a.yaml": `${cronYaml(PREFIXED, "a${a}\n  namespace: b")}${rest}  suspend: true\n`,
});
const withStatus = { "app.yaml": configMapYaml("status: {}\n") };
const docs = locals('doc = yamldecode(file("${path.module}/app.yaml"))');

describe("a fix is withheld, with the reason, when", () => {
  test.each([
    [
      "an output reads the attribute",
      main(cronJob(REFUSED), output(`${REPORT}.spec[0].schedule`)),
      "`output.it` reads",
    ],
    ["an output holds the whole resource", main(cronJob(REFUSED), output(REPORT)), "`output.it` reads"],
    [
      "the attribute is read through a local and a splat",
      main(
        withLine(cronJob(REFUSED), "count = 2").replace('= "report"', '= "report-${count.index}"'),
        locals(`all = ${REPORT}[*].spec[0]`),
        other("at = local.all[1].schedule"),
      ),
      "`aws_x.it` reads",
    ],
    [
      "the attribute is read through `each`",
      main(
        withLine(cronJob(REFUSED), 'for_each = toset(["a"])'),
        other(`for_each = ${REPORT}\nat = each.value.spec[0].schedule`),
      ),
      "`aws_x.it` reads",
    ],
    [
      "its own postcondition reads it",
      main(lifecycle(cronJob(REFUSED), 'postcondition {\ncondition = self.spec[0].schedule != ""\n}')),
      "reads `schedule`",
    ],
    [
      "`ignore_changes` covers it",
      main(lifecycle(cronJob(REFUSED), "ignore_changes = [spec[0].schedule]")),
      "`ignore_changes`",
    ],
    [
      "`ignore_changes` covers the field that it adds",
      main(lifecycle(cronJob(PREFIXED), "ignore_changes = [spec[0].timezone]")),
      "`ignore_changes`",
    ],
    [
      "another provider reads the local",
      main(locals(`s = ${REFUSED}`), cronJob("local.s"), other("at = local.s")),
      "`aws_x.it` reads",
    ],
    [
      "it is read in a branch that is not taken",
      main(
        variable("on", "default = false"),
        locals(`s = ${REFUSED}`, 't = var.on ? local.s : "@daily"'),
        cronJob("local.s"),
        cronJob("local.t", "second"),
      ),
      "`kubernetes_cron_job_v1.second` reads",
    ],
    [
      "it is read in a dynamic block that yields nothing",
      main(
        locals(`s = ${REFUSED}`),
        cronJob("local.s"),
        deployment('dynamic "env" {\nfor_each = []\ncontent {\nvalue = local.s\n}\n}'),
      ),
      "`kubernetes_deployment_v1.web` reads",
    ],
    [
      "a checksum that cannot be worked out covers it",
      main(locals(`s = ${REFUSED}`), cronJob("local.s"), deployment("args = [bcrypt(local.s)]")),
      "something else in `kubernetes_deployment_v1.web`",
    ],
    [
      "arithmetic uses it",
      main(locals("cpu = 0.5"), pod("local.cpu"), deployment("args = [local.cpu * 2]")),
      "something else",
    ],
    [
      "a remote module is given it",
      main(locals(`s = ${REFUSED}`), cronJob("local.s"), call("a/b/c", "at = local.s")),
      "`module.app` reads",
    ],
    [
      "a variable's type refuses the new value",
      { ...main(call("./app", "cpu = 0.5")), ...child(variable("cpu", "type = number"), pod("var.cpu")) },
      "`var.cpu`, whose type",
    ],
    [
      "a type deep in an object does",
      {
        ...main(call("./app", "size = { cpu = 0.5 }")),
        ...child(variable("size", "type = object({ cpu = optional(number) })"), pod("var.size.cpu")),
      },
      "`var.size`, whose type",
    ],
    [
      "a variable validates it",
      {
        ...main(call("./app", `s = ${REFUSED}`)),
        ...child(variable("s", 'validation {\ncondition = endswith(var.s, "7")\n}'), cronJob("var.s")),
      },
      "`var.s` reads",
    ],
    [
      "the same setting feeds another provider",
      { ...settings, ...main(...fromSettings, other("at = local.s.schedule")) },
      "`aws_x.it` reads",
    ],
    [
      "the settings file is hashed",
      { ...settings, ...main(...fromSettings, other('sum = filesha1("settings.yaml")')) },
      "`aws_x.it` reads",
    ],
    [
      "the settings file is hashed by a loop",
      { ...settings, ...main(...fromSettings, other('sums = [for f in fileset(".", "*") : filesha1(f)]')) },
      "`aws_x.it` reads",
    ],
    [
      "its path is handed on",
      { ...settings, ...main(...fromSettings, other('source = "${path.module}/settings.yaml"')) },
      "`aws_x.it` reads",
    ],
    [
      "another root reads the settings file",
      { ...settings, ...main(...fromSettings), "cloud/main.tf": other('at = file("../settings.yaml")') },
      "`cloud/main.tf` reads",
    ],
    [
      "a script reads it",
      { ...settings, ...main(...fromSettings), "run.sh": "yq .schedule $TOP/settings.yaml" },
      "`run.sh` reads",
    ],
    [
      "a condition picks the literal",
      main(variable("us", "default = false"), cronJob(`var.us ? "@daily" : ${PREFIXED}`)),
      "depends on `var.us`",
    ],
    [
      "an index picks it, by a var file",
      {
        ...main(variable("env"), locals(`s = { dev = ${PREFIXED} }`), cronJob("local.s[var.env]")),
        "terraform.tfvars": 'env = "dev"',
      },
      "depends on `var.env`",
    ],
    [
      "`lookup` falls back to it",
      main(variable("all", "default = {}"), cronJob(`lookup(var.all, "a", ${PREFIXED})`)),
      "depends on `var.all`",
    ],
    [
      "`try` falls back to it",
      main(variable("all", "default = {}"), cronJob(`try(var.all.a, ${PREFIXED})`)),
      "depends on `var.all`",
    ],
    [
      "`coalesce` falls back to it",
      main(variable("s", "default = null"), cronJob(`coalesce(var.s, ${PREFIXED})`)),
      "depends on `var.s`",
    ],
    [
      "a merge can override it",
      main(variable("more", "default = {}"), cronJob(`merge({ s = ${PREFIXED} }, var.more).s`)),
      "depends on `var.more`",
    ],
    [
      "a filter picks it",
      main(variable("n", "default = 0"), cronJob(`[for i, s in [${PREFIXED}, "@daily"] : s if i == var.n][0]`)),
      "depends on `var.n`",
    ],
    [
      "it would edit a module for the sake of one caller's argument",
      { ...main(call("./app", `s = ${PREFIXED}`)), ...child(variable("s"), cronJob("var.s")) },
      "depends on `var.s`",
    ],
    [
      "it would replace an expression that is null for now",
      main(variable("zone", "default = null"), cronJob(`${PREFIXED}\ntimezone = var.zone`)),
      "depends on `var.zone`",
    ],
    [
      "a template's directive could add the field",
      templated("%{ if a == 2 }\n  timeZone: UTC\n%{ endif }\n"),
      "depends on `var.a`",
    ],
    ["the value is a default", main(variable("s", `default = ${REFUSED}`), cronJob("var.s")), "is a default"],
    [
      "the autoscaler is optional",
      main(variable("on", "default = true"), scaled(), autoscaler("count = var.on ? 1 : 0")),
      "exists depends on `var.on`",
    ],
    [
      "two fields of one variable switch the autoscaler and its target",
      main(variable("on", "default = { a = 1, b = 1 }"), scaled(["count = var.on.a"]), autoscaler("count = var.on.b")),
      "exists depends on `var.on`",
    ],
    [
      "the autoscaler's target is an input",
      main(variable("it", 'default = "web"'), scaled(), autoscaler("", "var.it")),
      "depends on `var.it`",
    ],
    [
      "only one caller of the module has the autoscaler",
      { ...main(call("./app"), autoscaler()), ...child(scaled()) },
      "outside this module",
    ],
    [
      "an overlay patches the field",
      overlay("patchesStrategicMerge: [p.yaml]\n", { "us/p.yaml": cronYaml("0 9 * * *") }),
      "`us/p.yaml` sets",
    ],
    ["an inline JSON patch does", overlay(jsonPatch("/spec/schedule")), "`us/kustomization.yaml` sets"],
    [
      "a component sets the field that it adds",
      overlay("components: [../tz]\n", { "tz/kustomization.yaml": jsonPatch("/spec/timeZone") }),
      "`tz/kustomization.yaml` sets",
    ],
    [
      "a replacement does",
      overlay("replacements:\n- targets:\n  - select: { kind: CronJob }\n    fieldPaths: [spec.schedule]\n"),
      "`us/kustomization.yaml` sets",
    ],
    [
      "a module that may read it failed to load",
      { ...main(cronJob(REFUSED), call("./app")), ...child("{") },
      "`app/main.tf` failed to load",
    ],
  ])("%s", async (_, files, reason) => {
    const { findings } = await audit(files, FRAGMENTS);
    expect(findings.map(({ fix }) => fix)).toEqual([null]);
    expect(findings[0].message.split("No fix is suggested, because ")[1]).toContain(reason);
  });

  test.each([
    ["other readers of a settings file", { ...settings, ...main(...fromSettings), "a.sh": "", "b.sh": "" }],
    ["an overlay", overlay("")],
  ])("the tree is too large to search for %s", async (_, files) => {
    const { findings } = await audit(files, { head: treeOf(files, { searchBudget: 1 }) });
    expect(findings).toMatchObject([{ fix: null, message: expect.stringContaining("too many") }]);
  });
});

describe("a fix is still offered when", () => {
  test.each([
    ["an output reads another attribute", main(cronJob(PREFIXED), output(`${REPORT}.metadata[0].name`))],
    [
      "a loop reads another attribute",
      main(withLine(cronJob(PREFIXED), 'for_each = toset(["a"])'), output(`[for it in ${REPORT} : it.id]`)),
    ],
    ["something only depends on the resource", main(cronJob(PREFIXED), other(`depends_on = [${REPORT}]`))],
    [
      "a comment and a string name the local",
      main(locals(`s = ${PREFIXED}`), cronJob("local.s"), other('# local.s\nat = "local.s"')),
    ],
    [
      "a comment names the resource whose type changes",
      main(cronJob('"@daily"').replace("_v1", ""), "# kubernetes_cron_job.report"),
    ],
    [
      "`ignore_changes` covers something else",
      main(lifecycle(cronJob(PREFIXED), "ignore_changes = [metadata[0].labels]")),
    ],
    [
      "another provider reads another key of the local",
      main(locals(`s = { at = ${PREFIXED}, by = "x" }`), cronJob("local.s.at"), other("by = local.s.by")),
    ],
    ["another provider reads another setting", { ...settings, ...main(...fromSettings, other("by = local.s.owner")) }],
    [
      "another root reads its own file of that name",
      {
        ...settings,
        ...main(...fromSettings),
        "b/settings.yaml": "",
        "b/main.tf": other('at = file("${path.module}/settings.yaml")'),
      },
    ],
    [
      "an output reads another field of the document",
      { ...withStatus, ...main(docs, manifest("local.doc"), output("local.doc.metadata.name")) },
    ],
    [
      "an input picks the whole document",
      { ...withStatus, ...main(variable("f", 'default = "app"'), manifest('yamldecode(file("${var.f}.yaml"))')) },
    ],
    [
      "a constant picks the literal",
      main(locals(`s = { a = ${PREFIXED} }`, 'key = "a"'), cronJob("local.s[local.key]")),
    ],
    ["a template fills in other fields", templated("")],
    [
      "the instances come from an input",
      main(variable("all", 'default = ["a"]'), withLine(cronJob(PREFIXED), "for_each = toset(var.all)")),
    ],
    [
      "only the caller's argument changes",
      { ...main(call("./app", `s = ${REFUSED}`)), ...child(variable("s", "type = string"), cronJob("var.s")) },
    ],
    [
      "one switch holds the autoscaler and its target",
      main(variable("n", "default = 1"), scaled(["count = var.n"]), autoscaler("count = var.n")),
    ],
    [
      "the autoscaler refers to a name that varies",
      main(
        variable("env", 'default = "a"'),
        scaled().replace('"web"\n', '"web-${var.env}"\n'),
        autoscaler("", "kubernetes_deployment_v1.web.metadata[0].name"),
      ),
    ],
    ["an overlay patches another field", overlay(jsonPatch("/spec/suspend"))],
    ["an overlay patches another object", overlay(jsonPatch("/spec/schedule", "backup"))],
    [
      "an overlay of something else patches the field",
      overlay("", { "eu/kustomization.yaml": jsonPatch("/spec/schedule") }),
    ],
  ])("%s", async (_, files) => {
    const { findings } = await compare({}, files, FRAGMENTS);
    expect(findings).toMatchObject([{ fix: { edits: expect.any(Array) } }]);
  });
});

describe("a Secret's data", () => {
  const secret = (...entries) =>
    main(hcl('resource "kubernetes_secret_v1" "s" {\nmetadata {\nname = "s"\n}\ndata = {', ...entries, "}\n}"));
  const fixes = ({ findings }) =>
    findings.map(({ fix, message }) => (fix ? "fix" : /does not add or edit/.test(message) && "live"));

  test("is fixed where the change adds or edits it", async () => {
    expect(fixes(await compare({}, secret("a = base64encode(var.a)")))).toEqual(["fix"]);
    expect(fixes(await compare(secret("a = var.a"), secret("a = base64encode(var.a)")))).toEqual(["fix"]);
  });

  test("is left alone in an audit", async () => {
    expect(fixes(await audit(secret("a = base64encode(var.a)")))).toEqual(["live"]);
  });

  test("is left alone where the fix would take an older value along", async () => {
    const old = 'a = filebase64("a")';
    expect(fixes(await compare(secret(old), secret(old, 'b = filebase64("b")')))).toEqual(["live"]);
  });
});

describe("no value of an input is written into a fix:", () => {
  const renamed = (name, more) => {
    const text = variable("env", 'default = "dev"') + locals('names = { dev = "one" }');
    const map = hcl(`resource "kubernetes_config_map" "c" {\nmetadata {\nname = ${name}\n}\n}`);
    return compare({ ...main(text, map), ...more }, main(text, map.replace("config_map", "config_map_v1")));
  };

  test.each([
    "local.names[var.env]",
    'var.env == "dev" ? "one" : "two"',
    '"%{if var.env == "dev"}one%{endif}"',
    'replace(var.env, "dev", "one")',
    "one([for k, v in local.names : v if k == var.env])",
    'trimspace(file("${var.env}.txt"))',
  ])("an import id from %s", async (name) => {
    const { findings } = await renamed(name, { "dev.txt": "one", "terraform.tfvars": 'env = "dev"' });
    expect(findings[0].fix.edits[0].text).toMatch(/id = .*var\.env/);
  });

  test("a pull policy from the image's tag", async () => {
    const text = (line) => variable("tag", 'default = "1"') + deployment(line).replace("web:1", "web:${var.tag}");
    const { findings } = await compare(main(text('image_pull_policy = "Never"')), main(text()));
    expect(findings).toMatchObject([{ fix: null, message: expect.stringContaining("depends on `var.tag`") }]);
  });

  test("the other finalizers", async () => {
    const job = manifest(
      '{ apiVersion = "batch/v1", kind = "Job", metadata = { name = "a", namespace = "b", finalizers = [var.f] } }',
    );
    const { findings } = await audit(main(variable("f", 'default = "a/b"'), job), FRAGMENTS);
    expect(findings).toMatchObject([{ fix: null, message: expect.stringContaining("depends on `var.f`") }]);
  });
});

test("past 32 ways to one expression, all of it counts as read", async () => {
  const fixWith = async (count) => {
    const copies = Array.from({ length: count }, (_, index) => `k${index} = local.s`);
    const text = locals(`s = ${REFUSED}`, "all = {", ...copies, 'other = "x"', "}");
    return (await audit(main(text, cronJob("local.s"), other("by = local.all.other")))).findings[0].fix;
  };
  expect(await fixWith(32)).not.toBeNull();
  expect(await fixWith(33)).toBeNull();
});
