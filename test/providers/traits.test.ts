import { expect, test } from "vitest";
import { IMPORTABLE } from "../../src/providers/kubernetes/renamed-types.ts";
import { fieldAt } from "../../src/providers/kubernetes/schema.ts";
import { traitsAt } from "../../src/providers/kubernetes/traits.ts";

const CONTAINER = "spec.template.spec.container";

test.each([
  ["deployment", "1.13.3", "spec.replicas", false],
  ["deployment", "2.0.1", "spec.replicas", true],
  ["deployment", "1.11.0", "spec.replicas", false],
  ["deployment", "4.0.0", "spec.replicas", true],
  ["replication_controller_v1", "3.1.0", "spec.replicas", false],
  ["deployment", "1.13.3", `${CONTAINER}.resources.limits`, true],
  ["deployment_v1", "3.1.0", `${CONTAINER}.resources.limits`, true],
  ["deployment_v1", "3.1.0", `${CONTAINER}.resources`, true],
  ["persistent_volume_claim_v1", "3.1.0", "spec.resources.limits", false],
  ["role_v1", "3.1.0", "rule.resources", false],
  ["deployment_v1", "3.1.0", "spec.constructor", false],
  ["not_yet_invented", "3.1.0", "spec.replicas", false],
])("in kubernetes_%s of %s, %s is computed: %s", (type, version, path, expected) => {
  expect(traitsAt(`kubernetes_${type}`, version, path.split(".")).computed ?? false).toBe(expected);
});

test("one name is a set in one type and a list in another", () => {
  const isSet = (type) => traitsAt(type, "3.1.0", ["rule", 2, "verbs"]).unordered;
  expect(["kubernetes_role_v1", "kubernetes_cluster_role_v1"].map(isSet)).toEqual([true, false]);
});

test("a single block is told from a list of blocks", () => {
  const isSingle = (path) => fieldAt("kubernetes_deployment_v1", path.split("."), "3.1.0").isSingle;
  expect(["spec.template", CONTAINER].map(isSingle)).toEqual([true, false]);
});

test.each([
  ["CronJob", false, "1.25"],
  ["CSIDriver", true, "1.22"],
  ["DefaultServiceAccount", false, undefined],
  ["HorizontalPodAutoscaler", false, undefined],
  ["Ingress", false, "1.22"],
  ["IngressClass", true, undefined],
])("%s is cluster-wide: %s; its unsuffixed type works until %s", (kind, clusterWide, betaUntil) => {
  expect(IMPORTABLE.get(kind)).toEqual({ clusterWide, betaUntil });
});
