import { expect, test } from "vitest";
import { isNewerThanTables } from "../../src/providers/kubernetes/releases.ts";
import { buildFor } from "../../src/providers/kubernetes/schema.ts";
import { audit, hcl } from "../review/support.ts";

test.each([
  ["1.12.0", undefined, false],
  ["2.1.0", "2.2.0", false],
  ["3.1.0", "3.1.0", false],
  ["3.2.0", "3.1.0", false],
  ["3.2.1", "3.1.0", false],
  ["3.2.9", "3.1.0", false],
  ["3.3.0", undefined, true],
  ["3.10.0", undefined, true],
  ["4.0.0-beta1", undefined, true],
])("provider %s has the schema of %s; newer than the tables: %s", (version, build, isNewer) => {
  expect([buildFor(version), isNewerThanTables(version)]).toEqual([build, isNewer]);
});

test.each([
  ["hashicorp/kubernetes", 1],
  ["opentofu/kubernetes", 1],
  ["registry.example.test/OpenTofu/kubernetes", 1],
  ["not-opentofu/kubernetes", 0],
  ["opentofu/kubernetes-extras", 0],
])("a constraint on %s gives %i findings of a field that is too new", async (source, count) => {
  const { findings } = await audit({
    "main.tf": hcl(
      `terraform {\nrequired_providers {\nkubernetes = { source = "${source}", version = "2.30.0" }\n}\n}`,
      'resource "kubernetes_secret_v1" "app" {\nmetadata {\nname = "app"\n}\ndata_wo_revision = 1\n}',
    ),
  });
  expect(findings.filter(({ message }) => message.includes("Provider `2.30.0` has no"))).toHaveLength(count);
});
