import type { Field } from "./field.ts";

function pullPolicy(field: Field): string | undefined {
  const image = field.parent?.at("image").text;
  if (image === undefined) return undefined;
  return /:latest(@|$)/.test(image) || !/[:@][^/]*$/.test(image) ? "Always" : "IfNotPresent";
}

/** A Job without either count gets one completion, and with `parallelism` alone it gets none. */
const completions = (field: Field): string => (field.parent?.at("parallelism").isAbsent ? "1" : "");
const subjectOf =
  (name: string) =>
  (field: Field): string | undefined =>
    field.parent?.at(name).or("");

/** What the API server fills in, by type and field, where that bears on a field that cannot be changed. */
export const SERVER_DEFAULTS: Readonly<Record<string, string | ((field: Field) => string | undefined)>> = {
  "ConfigMapVolumeSource.defaultMode": "420",
  "Container.imagePullPolicy": pullPolicy,
  "Container.terminationMessagePath": "/dev/termination-log",
  "Container.terminationMessagePolicy": "File",
  "ContainerPort.protocol": "TCP",
  "CSIDriverSpec.attachRequired": "true",
  "CSIDriverSpec.fsGroupPolicy": "ReadWriteOnceWithFSType",
  "DownwardAPIVolumeSource.defaultMode": "420",
  "HTTPGetAction.path": "/",
  "HTTPGetAction.scheme": "HTTP",
  "JobSpec.completionMode": "NonIndexed",
  "JobSpec.completions": completions,
  "ObjectFieldSelector.apiVersion": "v1",
  "PersistentVolumeClaim.apiVersion": "v1",
  "PersistentVolumeClaim.kind": "PersistentVolumeClaim",
  "PersistentVolumeClaimSpec.volumeMode": "Filesystem",
  "PersistentVolumeSpec.volumeMode": "Filesystem",
  "PodFailurePolicyOnPodConditionsPattern.status": "True",
  "PodSpec.dnsPolicy": "ClusterFirst",
  "PodSpec.enableServiceLinks": (field) => (field.kind === "Pod" ? "true" : ""),
  "PodSpec.restartPolicy": "Always",
  "PodSpec.schedulerName": "default-scheduler",
  "PodSpec.serviceAccount": subjectOf("serviceAccountName"),
  "PodSpec.serviceAccountName": (field) =>
    subjectOf("serviceAccount")(field) || (field.kind === "Pod" ? "default" : ""),
  "PodSpec.terminationGracePeriodSeconds": "30",
  "PriorityClass.preemptionPolicy": "PreemptLowerPriority",
  "Probe.failureThreshold": "3",
  "Probe.periodSeconds": "10",
  "Probe.successThreshold": "1",
  "Probe.timeoutSeconds": "1",
  "ProjectedVolumeSource.defaultMode": "420",
  "RoleRef.apiGroup": "rbac.authorization.k8s.io",
  "Secret.type": "Opaque",
  "SecretVolumeSource.defaultMode": "420",
  "ServiceAccountTokenProjection.expirationSeconds": "3600",
  "StatefulSetSpec.podManagementPolicy": "OrderedReady",
  "StatefulSetSpec.revisionHistoryLimit": "10",
  "StorageClass.reclaimPolicy": "Delete",
  "StorageClass.volumeBindingMode": "Immediate",
};

/** Fields in which `false` and `0` are stored, and so differ from no value. */
export const KEEPS_ZERO: RegExp =
  /^(Pod)?SecurityContext\.|\.(optional|mode|defaultMode|automountServiceAccountToken|enableServiceLinks|shareProcessNamespace|hostUsers|terminationGracePeriodSeconds|tolerationSeconds|backoffLimitPerIndex|completions|attachRequired|revisionHistoryLimit)$/;
