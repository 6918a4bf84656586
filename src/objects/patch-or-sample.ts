import { nameOf } from "./identity.ts";
import type { KubeObject } from "./object.ts";
import { podSpec } from "./workload.ts";

const SAMPLE_PATH = /(^|\/)(test-?data|test_data|(__)?(fixtures?|snapshots)(__)?|golden)\//i;
const PATCH_PATH = /(^|\/)patches\/|(^|[/._-])patch(es)?([._-][^/]*)?\.ya?ml$/i;
/** By itself `test` may well be an environment. */
const TEST_SUITE_PATH = /(^|\/)tests?\/(.*\/)?(samples?|suites?|cases?|inputs?)\//;

/** A whole object of these kinds has at least one of the fields. */
const ESSENTIALS: Readonly<Record<string, readonly string[]>> = {
  ClusterRoleBinding: ["roleRef"],
  CronJob: ["spec.schedule"],
  CustomResourceDefinition: ["spec.names"],
  HorizontalPodAutoscaler: ["spec.scaleTargetRef"],
  Ingress: ["spec.rules", "spec.backend"],
  PodDisruptionBudget: ["spec.selector"],
  RoleBinding: ["roleRef"],
};

/** Whether plain YAML looks like a Kustomize patch or a test's input, which no cluster sees as it is. */
export function isPatchOrSample(object: KubeObject): boolean {
  const { body, kind = "" } = object;
  if (isTestInput(object) || isNamedAsPatch(object)) return true;
  if (nameOf(object).isAbsent && body.get("metadata.generateName").isAbsent) return true;
  const images = podSpec(object)?.select("containers.*.image");
  return (
    images?.every((image) => image.isAbsent) || (ESSENTIALS[kind]?.every((field) => body.get(field).isAbsent) ?? false)
  );
}

export function isTestInput({ blocks: [{ file }] }: KubeObject): boolean {
  return SAMPLE_PATH.test(file.path) || TEST_SUITE_PATH.test(file.path);
}

export function isNamedAsPatch({ blocks: [{ file }], body }: KubeObject): boolean {
  return PATCH_PATH.test(file.path) || body.field("$patch").hasKey;
}
