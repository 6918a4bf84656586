import type { Field } from "../../kubernetes/field.ts";
import { isQuantity } from "../../kubernetes/quantity.ts";
import { DNS_LABEL, SUBDOMAIN, withLettersInHoles } from "../../kubernetes/validation/formats.ts";
import type { Refusal } from "../../kubernetes/validation/requirement.ts";
import { rowIn } from "../../lazy-table.ts";

/** By API type, the fields in which the provider refuses whatever single value the server does. */
const LIKE_THE_SERVER: Readonly<Record<string, string>> = {
  ClientIPConfig: "timeoutSeconds",
  ConfigMap: "binaryData",
  ConfigMapVolumeSource: "defaultMode",
  Container: "terminationMessagePolicy restartPolicy",
  ContainerPort: "containerPort hostPort name protocol",
  CronJobSpec: "concurrencyPolicy",
  CSIDriverSpec: "volumeLifecycleModes",
  DaemonSetUpdateStrategy: "type",
  DeploymentStrategy: "type",
  DownwardAPIVolumeFile: "mode path",
  DownwardAPIVolumeSource: "defaultMode",
  EmptyDirVolumeSource: "sizeLimit",
  EndpointSlice: "addressType",
  GitRepoVolumeSource: "directory",
  GRPCAction: "port",
  HostAlias: "ip",
  HostPathVolumeSource: "type",
  HTTPGetAction: "port scheme",
  HTTPIngressPath: "pathType",
  IngressClassParametersReference: "scope",
  JobSpec:
    "activeDeadlineSeconds backoffLimit backoffLimitPerIndex completionMode completions maxFailedIndexes parallelism ttlSecondsAfterFinished",
  KeyToPath: "mode path",
  MetricSpec: "type",
  MutatingWebhook: "failurePolicy matchPolicy reinvocationPolicy timeoutSeconds",
  ObjectMeta: "annotations labels",
  PersistentVolumeClaimSpec: "accessModes volumeMode",
  PersistentVolumeSpec: "accessModes persistentVolumeReclaimPolicy volumeMode",
  PodDNSConfig: "nameservers searches",
  PodOS: "name",
  PodSecurityContext: "fsGroupChangePolicy",
  PodSpec: "activeDeadlineSeconds dnsPolicy",
  PriorityClass: "preemptionPolicy",
  Probe: "failureThreshold periodSeconds timeoutSeconds",
  ProjectedVolumeSource: "defaultMode",
  ResourceQuotaSpec: "scopes",
  RoleRef: "apiGroup",
  RollingUpdateDaemonSet: "maxSurge maxUnavailable",
  RuleWithOperations: "operations",
  SeccompProfile: "type",
  SecretVolumeSource: "defaultMode",
  ServiceAccountTokenProjection: "expirationSeconds",
  ServicePort: "port protocol",
  ServiceSpec:
    "clusterIP externalTrafficPolicy internalTrafficPolicy ipFamilies ipFamilyPolicy loadBalancerSourceRanges sessionAffinity type",
  StatefulSetPersistentVolumeClaimRetentionPolicy: "whenDeleted whenScaled",
  StatefulSetSpec: "minReadySeconds podManagementPolicy",
  StatefulSetUpdateStrategy: "type",
  StorageClass: "volumeBindingMode",
  TCPSocketAction: "port",
  Toleration: "effect operator",
  TopologySpreadConstraint: "maxSkew minDomains nodeAffinityPolicy nodeTaintsPolicy whenUnsatisfiable",
  ValidatingWebhook: "failurePolicy matchPolicy timeoutSeconds",
  VolumeMount: "mountPropagation",
  WebhookClientConfig: "url",
};

const allBut =
  (taken: RegExp) =>
  (text: string): boolean =>
    !taken.test(text);
const noQuantity = (text: string): boolean => !isQuantity(text);
const SIDE_EFFECTS = allBut(/^(Some|Unknown)$/);

/** The fields in which it refuses only some. */
const LAXER: Readonly<Record<string, (text: string, field: Field) => boolean>> = {
  "MutatingWebhook.sideEffects": SIDE_EFFECTS,
  "NodeSelectorRequirement.operator": (_, it) => it.parent?.parent?.step === "matchExpressions",
  "ObjectMeta.generateName": (text) => !DNS_LABEL.test(text.replace(/-$/, "a")),
  "ObjectMeta.name": (text, { kind }) => kind.includes("Role") || !SUBDOMAIN.test(text),
  "PersistentVolumeSpec.capacity": noQuantity,
  "PodDisruptionBudgetSpec.maxUnavailable": allBut(/^-\d+$/),
  "PodDisruptionBudgetSpec.minAvailable": allBut(/^-\d+$/),
  "PodSpec.restartPolicy": (text, { kind }) => kind === "Deployment" || !/^(Always|OnFailure|Never)$/.test(text),
  "Probe.successThreshold": allBut(/^[1-9]/),
  "ResourceFieldSelector.divisor": noQuantity,
  "ResourceQuotaSpec.hard": noQuantity,
  "RoleRef.kind": allBut(/^Role$/),
  "RollingUpdateDeployment.maxSurge": allBut(/^\d+%?$/),
  "RollingUpdateDeployment.maxUnavailable": allBut(/^\d+%?$/),
  "ScopedResourceSelectorRequirement.operator": allBut(/^(In|NotIn|DoesNotExist)$/),
  "ScopedResourceSelectorRequirement.scopeName": () => true,
  "ServicePort.nodePort": (text) => Number(text) < 0 || Number(text) > 65_535,
  "ServiceSpec.externalIPs": allBut(/^[\d.:]+$/),
  "StorageClass.reclaimPolicy": allBut(/^Recycle$/),
  "ValidatingWebhook.sideEffects": SIDE_EFFECTS,
};

/** Whether the provider refuses the value itself, as soon as Terraform knows it. */
export function providerRefuses({ field, problem, others = [] }: Refusal): boolean {
  const isOfValue = problem === "value" && others.length === 0 && field.content !== "collection";
  if (!isOfValue && !(problem === "key" && field.key.startsWith("ObjectMeta"))) return false;
  const [, type, name = ""] = /^(.*)\.(.*)$/.exec(field.key) ?? [];
  const text = field.text ?? withLettersInHoles(field) ?? "";
  return rowIn(LAXER, field.key)?.(text, field) ?? rowIn(LIKE_THE_SERVER, type)?.split(" ").includes(name) ?? false;
}
