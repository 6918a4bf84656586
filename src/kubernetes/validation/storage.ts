import type { Field } from "../field.ts";
import { dnsLabel, holds, keysHold, QUALIFIED_NAME, qualifiedName, subdomain } from "./formats.ts";
import type { Refusal, Requirement, Requirements } from "./requirement.ts";
import { atMostOne, forbidden, missing, oneOf, required, unique, when } from "./requirement.ts";
import { positiveQuantity } from "./resources.ts";
import { driverName, sourcesOf } from "./volumes.ts";

const accessModes: Requirement = (modes) => {
  const single = modes.members.find((it) => it.text === "ReadWriteOncePod");
  const other = modes.members.find((it) => it.text && it.text !== "ReadWriteOncePod");
  return single && other ? forbidden(single, "beside another access mode", other) : missing(modes);
};

const dataSource: Requirement = (source) => {
  const [group, kind] = [source.at("apiGroup"), source.at("kind")];
  const isCustom = group.isUnset && kind.text && kind.text !== "PersistentVolumeClaim";
  return [
    ...(source.isPresent ? [...missing(source.at("name")), ...missing(kind)] : []),
    ...(isCustom ? missing(group, "for any kind but a claim", kind) : subdomain(group)),
  ];
};

function volumeSource(spec: Field): Refusal[] {
  const names = sourcesOf(spec);
  const [affinity, policy] = [spec.at("nodeAffinity"), spec.at("persistentVolumeReclaimPolicy")];
  const wipesHost = policy.text === "Recycle" && spec.get("hostPath.path").text === "/";
  return [
    ...atMostOne(...names)(spec),
    ...(names.every((name) => spec.at(name).isAbsent)
      ? [{ field: spec, problem: "missing" as const, demand: "needs a source in it, such as `csi` or `nfs`" }]
      : []),
    ...(spec.at("local").isPresent ? missing(affinity, "for a local volume", spec.at("local")) : []),
    ...(wipesHost ? forbidden(policy, "for the host's root folder") : []),
  ];
}

/** The server does not look at the one for staging. */
const secretReference: Requirement = (it) =>
  it.parent?.shape.name === "CSIPersistentVolumeSource" && it.step !== "nodeStageSecretRef"
    ? [
        ...[required, subdomain].flatMap((check) => check(it.at("name"))),
        ...[required, dnsLabel].flatMap((check) => check(it.at("namespace"))),
      ]
    : [];

export const STORAGE: Requirements = {
  PersistentVolumeClaim: { spec: required },
  PersistentVolumeClaimSpec: {
    accessModes,
    "resources.requests.storage": [required, positiveQuantity],
    storageClassName: subdomain,
    volumeAttributesClassName: when((it) => it.isSince("1.34"), subdomain),
    // Alone, a `dataSource` that the server does not understand is dropped.
    dataSource: when(
      (it) => /^(PersistentVolumeClaim|VolumeSnapshot)$/.test(it.at("kind").text ?? ""),
      (it) => missing(it.at("name")),
    ),
    dataSourceRef: when((it) => it.isSince("1.24"), dataSource),
  },
  PersistentVolume: { spec: required },
  PersistentVolumeSpec: {
    accessModes,
    capacity: keysHold({ needs: "`storage`, and nothing else", test: (name) => name === "storage" }),
    "capacity.storage": [required, positiveQuantity],
    storageClassName: subdomain,
    ".": volumeSource,
  },
  VolumeNodeAffinity: { required },
  SecretReference: { ".": secretReference },
  StorageClass: {
    provisioner: [required, holds({ ...QUALIFIED_NAME, test: (text) => QUALIFIED_NAME.test(text.toLowerCase()) })],
    reclaimPolicy: oneOf("Delete", "Retain"),
  },
  TopologySelectorTerm: { matchLabelExpressions: [required, unique("key")] },
  TopologySelectorLabelRequirement: { key: [required, qualifiedName], values: [required, unique()] },
  CSIDriver: { "metadata.name": driverName },
  CSIDriverSpec: {
    fsGroupPolicy: oneOf("File", "None", "ReadWriteOnceWithFSType"),
    "volumeLifecycleModes.*": oneOf("Persistent", "Ephemeral"),
  },
  VolumeAttributesClass: { driverName: required, parameters: required },
};
