import { describe, expect, test } from "vitest";
import { analyse } from "../../src/review/analyse.ts";
import {
  audit,
  call,
  compare,
  configMapYaml,
  cronJob,
  deployment,
  hcl,
  LIMITED,
  manifest,
  places,
  reasons,
  request,
  rules,
  treeOf,
} from "./support.ts";

const child = {
  "modules/app/main.tf": deployment("resources {\nlimits = var.limits\n}"),
  "modules/app/variables.tf": hcl('variable "limits" {', "default = null", "}"),
};
const caller = (...lines) => ({ "live/main.tf": call("../modules/app", ...lines) });
const GIVEN = 'limits = { cpu = "1" }';
const PREFIXED = '"TZ=UTC 0 3 * * *"';
const requires = (version) =>
  hcl(
    "terraform {\nrequired_providers {",
    `kubernetes = { source = "hashicorp/kubernetes", version = "${version}" }`,
    "}\n}",
  );

describe("a caller and its module", () => {
  test("an emptied argument is reported on the caller's line, and the module is left alone", async () => {
    const result = await compare({ ...child, ...caller(GIVEN) }, caller("limits = null"));
    expect(places(result)).toEqual(["resources-removal live/main.tf:3"]);
    expect(result.findings[0]).toMatchObject({
      address: "module.app.kubernetes_deployment_v1.web",
      fix: { edits: [{ file: "live/main.tf", text: "  limits = {}" }] },
    });
    expect(result.findings[0].message).toContain("modules/app/main.tf");
  });

  test("a deleted argument is reported beside the gap", async () => {
    expect(places(await compare({ ...child, ...caller(GIVEN) }, caller()))).toEqual([
      "resources-removal live/main.tf:2",
    ]);
  });

  test("a value is followed through two calls to the line that changed", async () => {
    const middle = { "modules/stack/main.tf": `${call("../app", "limits = var.size")}variable "size" {}\n` };
    const top = (size) => ({ "live/main.tf": call("../modules/stack", `size = ${size}`) });
    const result = await compare({ ...child, ...middle, ...top('{ cpu = "1" }') }, top("null"));
    expect(places(result)).toEqual(["resources-removal live/main.tf:3"]);
  });

  test("an edit in the module is one finding for all its callers", async () => {
    const callers = { ...caller(GIVEN), "staging/main.tf": call("../modules/app", GIVEN) };
    const result = await compare({ ...child, ...callers }, { "modules/app/main.tf": deployment() });
    expect(places(result)).toEqual(["resources-removal modules/app/main.tf:11"]);
    expect(result.findings[0].fix).not.toBeNull();
  });

  test("an edit in the module is harmless when no caller gives the value", async () => {
    expect(places(await compare({ ...child, ...caller() }, { "modules/app/main.tf": deployment() }))).toEqual([]);
  });

  test("a default that every caller overrides is no finding, but an example is no caller", async () => {
    const module = { "modules/app/main.tf": cronJob("var.at") + hcl('variable "at" {', `default = ${PREFIXED}`, "}") };
    expect(places(await audit({ ...module, ...caller('at = "@daily"') }))).toEqual([]);
    const result = await audit({ ...module, "examples/main.tf": call("../modules/app", 'at = "@daily"') });
    expect(result.findings.map(({ message }) => message)).toEqual([expect.stringContaining("default of `var.at`")]);
  });

  test("a fix that would change another caller's object is withheld", async () => {
    const base = {
      "modules/app/main.tf": `${cronJob("var.at")}variable "at" {}\n`,
      "staging/main.tf": call("../modules/app", 'at = "@daily"'),
      ...caller('at = "@daily"'),
    };
    const changes = { ...caller(`at = ${PREFIXED}`), "modules/app/outputs.tf": "" };
    expect((await compare(base, changes)).findings).toMatchObject([
      { rule: "cron-tz", file: "live/main.tf", fix: null },
    ]);
  });

  test("a module takes its caller's provider version", async () => {
    const files = { "modules/app/main.tf": cronJob(PREFIXED), ...caller(), "live/versions.tf": requires("~> 2.17.0") };
    expect((await audit(files)).findings).toMatchObject([{ message: expect.stringContaining("2.17.0"), fix: null }]);
  });

  test("a call that is commented out does not hide the module", async () => {
    const files = { "modules/app/main.tf": cronJob(PREFIXED), "live/main.tf": `/*\n${call("../modules/app")}*/\n` };
    expect(rules(await audit(files))).toEqual(["cron-tz modules/app/main.tf"]);
  });

  test("an edited call to a remote module is listed as not checked", async () => {
    const remote = (version) => ({ "main.tf": call("example/app/kubernetes", `version = "${version}"`) });
    expect(reasons(await compare(remote("1"), remote("2")))).toEqual([
      expect.stringContaining("not in the repository"),
    ]);
  });
});

describe("a block without instances", () => {
  const counted = (count, container, enabled = false) => ({
    "main.tf":
      deployment(container, { top: [`count = ${count}`] }) + hcl('variable "enabled" {', `default = ${enabled}`, "}"),
  });
  const SWITCH = "var.enabled ? 1 : 0";

  test("is compared if only a default switches it off, and the comment says so", async () => {
    const { findings } = await compare(counted(SWITCH, LIMITED), counted(SWITCH, ""));
    expect(findings).toMatchObject([
      { message: expect.stringContaining("default of `var.enabled`"), fix: { kind: "empty-maps" } },
    ]);
  });

  test("has its type rename reported, without blocks that would have to name its instances", async () => {
    const head = counted(SWITCH, "");
    const { findings } = await compare({ "main.tf": head["main.tf"].replace("_v1", "") }, head);
    expect(findings).toMatchObject([{ rule: "type-rename", fix: null }]);
  });

  test("is not compared if it is off for certain, or on one side only", async () => {
    expect(rules(await compare(counted(0, LIMITED), counted(0, "")))).toEqual([]);
    expect(rules(await compare(counted(SWITCH, LIMITED), counted(SWITCH, "", true)))).toEqual([]);
    expect(rules(await compare(counted(SWITCH, LIMITED, true), counted(SWITCH, "")))).toEqual([]);
  });
});

describe("the files of a module", () => {
  const scheduled = { "main.tf": `${cronJob("var.at")}variable "at" {}\n` };

  test.each([
    ["terraform.tfvars", `at = ${PREFIXED}\n`],
    ["prod.auto.tfvars", `at = ${PREFIXED}\n`],
    ["prod.auto.tfvars.json", `{ "at": ${PREFIXED} }`],
  ])(
    "%s gives values, which are reported where they change, and in an audit where they are used",
    async (path, text) => {
      const result = await compare(scheduled, { [path]: text });
      expect(places(result)).toEqual([`cron-tz ${path}:1`]);
      expect(result.findings[0].message).not.toContain("rests on the default");
      const audited = await audit({ ...scheduled, [path]: text });
      expect(places(audited)).toEqual(["cron-tz main.tf:6"]);
      expect(result.findings[0].fingerprint).toBe(audited.findings[0].fingerprint);
    },
  );

  test("optional() gives a default", async () => {
    const variable = hcl(
      'variable "job" {',
      `type = object({ at = optional(string, ${PREFIXED}) })`,
      "default = {}",
      "}",
    );
    expect(rules(await audit({ "main.tf": cronJob("var.job.at") + variable }))).toEqual(["cron-tz main.tf"]);
  });

  test("an override file wins", async () => {
    const [good, bad] = [cronJob('"@daily"'), cronJob(PREFIXED)];
    expect(rules(await audit({ "main.tf": good, "a_override.tf": bad }))).toEqual(["cron-tz a_override.tf"]);
    expect(rules(await audit({ "main.tf": bad, "override.tf": good }))).toEqual([]);
  });

  test(".tf.json is reviewed, and never edited", async () => {
    const json = (more) =>
      JSON.stringify(
        {
          resource: {
            kubernetes_deployment_v1: {
              web: {
                metadata: { name: "web" },
                spec: { template: { spec: { container: [{ name: "web", ...more }] } } },
              },
            },
          },
        },
        null,
        2,
      );
    const result = await compare(
      { "main.tf.json": json({ resources: { limits: { cpu: "1" } } }) },
      { "main.tf.json": json({}) },
    );
    expect(result.findings).toMatchObject([{ rule: "resources-removal", file: "main.tf.json", fix: null }]);
  });

  test("x.tofu hides x.tf", async () => {
    const result = await audit({ "main.tf": cronJob('"0 0 L * *"'), "main.tofu": cronJob(PREFIXED) });
    expect(rules(result)).toEqual(["cron-tz main.tofu"]);
  });

  test.each(["registry.terraform.io", "registry.opentofu.org"])("a lock file of %s gives the version", async (host) => {
    const lock = (version) => ({
      ".terraform.lock.hcl": hcl(`provider "${host}/hashicorp/kubernetes" {`, `version = "${version}"`, "}"),
    });
    const zoned = { "main.tf": cronJob('"@daily"\ntimezone = "UTC"') };
    expect(rules(await compare({ ...zoned, ...lock("2.18.1") }, lock("2.17.0")))).toEqual(["cron-tz main.tf"]);
  });

  test("a linked file is evaluated in the module that links it", async () => {
    const base = {
      "common/cron.tf": cronJob('"@daily"'),
      "live/cron.tf": "-> ../common/cron.tf",
      "live/locals.tf": hcl("locals {", `at = ${PREFIXED}`, "}"),
    };
    expect(rules(await compare(base, { "common/cron.tf": cronJob("local.at") }))).toEqual(["cron-tz common/cron.tf"]);
  });
});

describe("things that move", () => {
  const job = manifest('{ apiVersion = "batch/v1", kind = "Job", metadata = { name = "seed", namespace = "shop" } }');

  test("a moved block keeps the pair", async () => {
    const moved = hcl("moved {", "from = kubernetes_deployment_v1.web", "to = kubernetes_deployment_v1.shop", "}");
    const result = await compare(
      { "main.tf": deployment(LIMITED) },
      { "main.tf": deployment("", { label: "shop" }) + moved },
    );
    expect(rules(result)).toEqual(["resources-removal main.tf"]);
  });

  test("a resource that moves into a module keeps its pair", async () => {
    const moved = hcl(
      "moved {",
      "from = kubernetes_deployment_v1.web",
      "to = module.app.kubernetes_deployment_v1.web",
      "}",
    );
    const result = await compare(
      { "main.tf": deployment(LIMITED) },
      { "main.tf": call("./app") + moved, "app/main.tf": deployment() },
    );
    expect(rules(result)).toEqual(["resources-removal app/main.tf"]);
  });

  test("a renamed folder is neither new nor deleted, and is still compared", async () => {
    const base = { "old/main.tf": deployment(LIMITED) + job };
    const result = await compare(base, { "old/main.tf": undefined, "new/main.tf": deployment() + job });
    expect(rules(result)).toEqual(["resources-removal new/main.tf"]);
  });

  test("a renamed module folder deletes nothing", async () => {
    const base = { "main.tf": call("./old"), "old/main.tf": job };
    expect(
      rules(await compare(base, { "main.tf": call("./new"), "old/main.tf": undefined, "new/main.tf": job })),
    ).toEqual([]);
  });

  test("a folder that goes is not taken for an unrelated one that comes", async () => {
    const result = await compare({ "old/main.tf": job }, { "old/main.tf": undefined, "new/main.tf": deployment() });
    expect(result.findings).toMatchObject([{ rule: "delete-propagation", file: "old/main.tf", side: "base" }]);
  });

  test("the fingerprint survives shifted lines and another file name", async () => {
    const base = { "main.tf": deployment(LIMITED) };
    const first = await compare(base, { "main.tf": deployment() });
    const second = await compare(base, { "main.tf": undefined, "web.tf": `# The shop.\n\n${deployment()}` });
    expect(second.findings.map((it) => it.fingerprint)).toEqual([first.findings[0].fingerprint]);
  });
});

describe("finding what loads a file", () => {
  const loader = {
    "infra/prod/main.tf": manifest('yamldecode(file("${path.module}/../../k8s/app.yaml"))'),
    "k8s/app.yaml": configMapYaml(),
  };
  const change = { "k8s/app.yaml": configMapYaml("status: {}\n") };

  test("the loader may be anywhere", async () => {
    expect(places(await compare(loader, change))).toEqual(["manifest-status k8s/app.yaml:6"]);
  });

  test("a module that decodes other files is not reviewed", async () => {
    const other = { "other/main.tf": manifest('yamldecode(file("missing.yaml"))') };
    expect(await compare({ ...loader, ...other }, change)).toMatchObject({ skipped: [], coverage: { resources: 1 } });
  });

  test("a search that runs out of budget says so", async () => {
    const { base, head } = request({ ...loader, "k8s/a/main.tf": "" }, change);
    const result = await analyse({ base, head: { ...head, searchBudget: 1 } });
    expect(places(result)).toEqual([]);
    expect(reasons(result)).toEqual([expect.stringMatching(/^k8s\/app.yaml: only the nearest/)]);
  });

  test("an audit of one folder takes in the modules that it calls, and leaves their text alone", async () => {
    const files = { "modules/app/main.tf": cronJob(PREFIXED), ...caller() };
    const { findings } = await analyse({ head: treeOf(files), within: "live" });
    expect(findings).toMatchObject([{ file: "modules/app/main.tf", fix: null }]);
  });

  test("an audit of one folder reports only on that folder", async () => {
    const files = { "a/main.tf": cronJob(PREFIXED), "b/main.tf": cronJob(PREFIXED) };
    expect(rules(await analyse({ head: treeOf(files), within: "b" }))).toEqual(["cron-tz b/main.tf"]);
  });
});
