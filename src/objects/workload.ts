import type { Cursor } from "../value/cursor.ts";
import type { KubeObject } from "./object.ts";
import { isKind } from "./object.ts";
import { api } from "./view.ts";

const TEMPLATED_KINDS = ["DaemonSet", "Deployment", "Job", "ReplicaSet", "ReplicationController", "StatefulSet"];

/** The spec of a Job, or of the Jobs that a CronJob makes. */
export function jobSpec(object: KubeObject): Cursor | undefined {
  if (isKind(object, "Job")) return api(object).get("spec");
  return isKind(object, "CronJob") ? api(object).get("spec.jobTemplate.spec") : undefined;
}

export function podSpec(object: KubeObject): Cursor | undefined {
  if (isKind(object, "Pod")) return api(object).get("spec");
  if (isKind(object, "CronJob")) return api(object).get("spec.jobTemplate.spec.template.spec");
  return isKind(object, ...TEMPLATED_KINDS) ? api(object).get("spec.template.spec") : undefined;
}

/** The list of containers and the list of init containers. */
export function containerLists(object: KubeObject): Cursor[] {
  const spec = podSpec(object);
  return spec ? ["containers", "initContainers"].map((name) => api(object, spec).get(name)) : [];
}
