import { expect, test } from "vitest";
import { deployment, resource } from "../../conformance/kit/index.ts";
import { audit, compare, configMapYaml, hcl, manifest, reasons } from "./support.ts";

test("a finding on an untouched workload leads to the autoscaler that the change adds", async () => {
  const target = 'max_replicas = 5\nscale_target_ref {\napi_version = "apps/v1"\nkind = "Deployment"\nname = "app"\n}';
  const { findings } = await compare(
    { "main.tf": hcl(deployment({ spec: "replicas = 2" })) },
    { "scaling.tf": hcl(resource("kubernetes_horizontal_pod_autoscaler_v1", { spec: target })) },
  );
  expect(findings.map(({ file, related }) => [file, related[0]?.file])).toEqual([["main.tf", "scaling.tf"]]);
});

test("a bundle that does not decode is listed as not checked only when no finding explains it", async () => {
  const files = { "main.tf": manifest('yamldecode(file("app.yaml"))'), "app.yaml": configMapYaml("---\n") };
  expect(reasons(await audit(files))).toEqual([]);
  const unexplained = await audit(files, { settings: { rules: { "yaml-multi-document": "off" } } });
  expect(reasons(unexplained).join()).toMatch(/more than one YAML document/);
});
