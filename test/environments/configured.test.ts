import { describe, expect, test } from "vitest";
import { parseConfig } from "../../src/config/parse.ts";
import { audit, compare, cronJob, hcl, reasons } from "../review/support.ts";
import { claim, hits, LARGE, SIZED, SMALL, variable } from "./support.ts";

const configured = (...lines) => ({ settings: parseConfig(["environments:", ...lines].join("\n  "), "kubesnag.yml") });

describe("environments in the configuration", () => {
  const PROD = configured("prod:", "  roots: [apps/*]", '  var-files: [vars/all.tfvars, "{root}/live.tfvars"]');
  const base = {
    "apps/a/main.tf": SIZED,
    "apps/a/live.tfvars": "# Nothing.\n",
    "apps/b/main.tf": SIZED,
    "apps/b/live.tfvars": LARGE,
    "apps/undeployed/main.tf": SIZED,
    "other/main.tf": SIZED,
    "other/live.tfvars": "# Nothing.\n",
    "vars/all.tfvars": LARGE,
  };

  test("a file reaches the roots that the globs cover, and the later file wins", async () => {
    expect(hits(await compare(base, { "vars/all.tfvars": SMALL }, PROD))).toEqual(["vars/all.tfvars:1 apps/a@prod"]);
    expect(hits(await compare(base, { "apps/b/live.tfvars": SMALL }, PROD))).toEqual([
      "apps/b/live.tfvars:1 apps/b@prod",
    ]);
  });

  test("a root without a file of its own is not deployed there", async () => {
    const result = await audit({ ...base, "apps/undeployed/main.tf": cronJob('"never"') }, PROD);
    expect(hits(result)).toEqual(["apps/undeployed/main.tf:6 apps/undeployed@null"]);
  });

  test("variables win over files", async () => {
    const settings = configured("prod: { var-files: [p.tfvars], variables: { size: 9Gi } }");
    expect(hits(await compare({ "main.tf": SIZED, "p.tfvars": LARGE }, { "p.tfvars": SMALL }, settings))).toEqual([]);
  });

  test("the workspace is set", async () => {
    const named = (word) => ({ "main.tf": claim('"1Gi"', `"${word}-\${terraform.workspace}"`) });
    const { findings } = await compare(named("data"), named("disk"), configured("prod: { workspace: live }"));
    expect(findings.map(({ message }) => message)).toEqual([
      expect.stringContaining("from `data-live` to `disk-live`"),
    ]);
  });

  test("each has its own cluster version", async () => {
    const manifest =
      '{ apiVersion = "policy/v1beta1", kind = "PodDisruptionBudget", metadata = { name = "a", namespace = "a" } }';
    const files = { "main.tf": hcl('resource "kubernetes_manifest" "a" {', `manifest = ${manifest}`, "}") };
    const settings = configured('old: { kubernetes-version: "1.20" }', 'new: { kubernetes-version: "1.32" }');
    expect(hits(await audit(files, settings))).toEqual(["main.tf:2 .@new"]);
  });

  test("a var file that is not in the repository leaves the values unknown, and is listed", async () => {
    const settings = configured("prod: { var-files: [secret.tfvars] }");
    const result = await compare({ "main.tf": SIZED }, { "main.tf": SIZED.replace("10Gi", "1Gi") }, settings);
    expect(result.findings.filter(({ severity }) => severity === "error")).toEqual([]);
    expect(reasons(result)).toContainEqual(expect.stringContaining("secret.tfvars"));
  });

  test.each([
    ["prod: { var-file: [a] }", /var-files/],
    ["prod: { kubernetes-version: latest }", /kubernetes-version/],
    ["prod: { roots: apps }", /a list of globs/],
  ])("%s is refused", (line, cause) => expect(() => configured(line)).toThrow(cause));
});

describe("one environment is chosen", () => {
  const base = { "main.tf": SIZED, "dev.tfvars": LARGE, "prod.tfvars": LARGE };
  const only = (environment) =>
    compare(base, { "dev.tfvars": SMALL, "prod.tfvars": SMALL }, { settings: { environment } });

  test("the others are left out", async () => expect(hits(await only("prod"))).toEqual(["prod.tfvars:1 .@prod"]));

  test("a misspelt name is an error", () => expect(only("prd")).rejects.toThrow('did you mean "prod"'));

  test("one that the change does not reach has no findings", async () => {
    expect(hits(await compare(base, { "dev.tfvars": SMALL }, { settings: { environment: "prod" } }))).toEqual([]);
  });

  test("among the values that a map names", async () => {
    const sized = (size) => ({ "main.tf": variable("env") + claim(`{ dev = "${size}", prod = "${size}" }[var.env]`) });
    const { findings } = await compare(sized("50Gi"), sized("5Gi"), { settings: { environment: "dev" } });
    expect(findings.flatMap(({ affects }) => affects.map((it) => it.environment))).toEqual(["dev"]);
  });
});
