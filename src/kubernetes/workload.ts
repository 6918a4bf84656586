import type { Cursor } from "../value/cursor.ts";
import type { KubeObject } from "./object.ts";

const TEMPLATED_KINDS = new Set([
  "DaemonSet",
  "Deployment",
  "Job",
  "ReplicaSet",
  "ReplicationController",
  "StatefulSet",
]);

/** Whether the object is of one of Kubernetes' own groups, and not a custom resource with a familiar kind. */
export function isBuiltIn({ form, apiVersion }: KubeObject): boolean {
  return form === "typed" || /^([a-z]+\/)?v\d\w*$|\.k8s\.io\//.test(apiVersion ?? "");
}

export function isKind(object: KubeObject, ...kinds: readonly string[]): boolean {
  return kinds.includes(object.kind ?? "") && isBuiltIn(object);
}

/** The field by its name in this object's form. */
export function spelt(object: KubeObject, typed: string, manifest: string): string {
  return object.form === "typed" ? typed : manifest;
}

/** The spec of a Job, or of the Jobs that a CronJob makes. */
export function jobSpec(object: KubeObject): Cursor | undefined {
  if (isKind(object, "Job")) return object.body.get("spec");
  if (!isKind(object, "CronJob")) return undefined;
  return object.body.get(spelt(object, "spec.job_template.spec", "spec.jobTemplate.spec"));
}

export function podTemplate(object: KubeObject): Cursor | undefined {
  if (isKind(object, "CronJob")) return jobSpec(object)?.get("template");
  return isKind(object, ...TEMPLATED_KINDS) ? object.body.get("spec.template") : undefined;
}

export function podSpec(object: KubeObject): Cursor | undefined {
  return (isKind(object, "Pod") ? object.body : podTemplate(object))?.get("spec");
}

/** The list of containers and the list of init containers. */
export function containerLists(object: KubeObject): Cursor[] {
  const spec = podSpec(object);
  const names = [spelt(object, "container", "containers"), spelt(object, "init_container", "initContainers")];
  return spec ? names.map((name) => spec.field(name)) : [];
}
