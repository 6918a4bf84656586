import { rowIn } from "../lazy-table.ts";
import type { KubeObject } from "./object.ts";
import { isNamedAsPatch } from "./patch-or-sample.ts";

const CONTROLLER = ["spec.selector", "spec.template.metadata.labels", "spec.template.spec.containers.*.image"];
const BINDING = ["roleRef"];

/** What a whole object of each kind has. One mistake takes away one of these; a patch lacks more, or the only one. */
const MARKS: Readonly<Record<string, readonly string[]>> = {
  ClusterRoleBinding: BINDING,
  CronJob: [
    "spec.schedule",
    "spec.jobTemplate.spec.template.spec.restartPolicy",
    "spec.jobTemplate.spec.template.spec.containers.*.image",
  ],
  CustomResourceDefinition: ["spec.group", "spec.names", "spec.scope"],
  DaemonSet: CONTROLLER,
  Deployment: CONTROLLER,
  HorizontalPodAutoscaler: ["spec.scaleTargetRef", "spec.maxReplicas"],
  Ingress: ["spec.rules.*.http|spec.defaultBackend"],
  IngressClass: ["spec.controller"],
  Job: ["spec.template.spec.restartPolicy", "spec.template.spec.containers.*.image"],
  MutatingWebhookConfiguration: ["webhooks.*.sideEffects", "webhooks.*.admissionReviewVersions"],
  PersistentVolume: ["spec.accessModes", "spec.capacity"],
  PersistentVolumeClaim: ["spec.accessModes", "spec.resources"],
  Pod: ["spec.containers.*.image"],
  ReplicaSet: CONTROLLER,
  RoleBinding: BINDING,
  Secret: ["data|stringData"],
  Service: ["spec.selector|spec.externalName", "spec.ports|spec.externalName"],
  StatefulSet: CONTROLLER,
  StorageClass: ["provisioner", "parameters|reclaimPolicy|volumeBindingMode"],
  ValidatingWebhookConfiguration: ["webhooks.*.sideEffects", "webhooks.*.admissionReviewVersions"],
};

/** Whether a document looks like a part of an object, which something merges with the rest. */
export function looksLikeFragment(object: KubeObject): boolean {
  const { body, blocks, kind } = object;
  // ytt writes its values in comments.
  if (isNamedAsPatch(object) || /(^|\s)#@/.test(blocks[0].file.text)) return true;
  const marks = rowIn(MARKS, kind) ?? [];
  const has = (path: string): boolean => body.select(path).some((it) => !it.isAbsent);
  // No patch bothers to say `spec: {}`.
  const isEmptied = (path: string): boolean =>
    body.select(path).some(({ lineage }) => lineage.some(({ map }) => map?.fields.size === 0));
  if (marks.some((mark) => mark.split("|").some(isEmptied))) return false;
  const lacking = marks.filter((mark) => !mark.split("|").some(has)).length;
  return lacking > (marks.length === 1 || /(^|\/)overlays?\//.test(blocks[0].file.path) ? 0 : 1);
}
