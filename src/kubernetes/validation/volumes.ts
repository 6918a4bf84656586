import type { Field } from "../field.ts";
import { dnsLabel, holds, matching, NO_BACKSTEPS, RELATIVE_PATH, SUBDOMAIN, subdomain } from "./formats.ts";
import { labelsAndAnnotations } from "./metadata.ts";
import type { Requirement, Requirements } from "./requirement.ts";
import {
  atLeastOne,
  atMostOne,
  between,
  duplicates,
  exactlyOne,
  forbidden,
  required,
  unique,
  when,
} from "./requirement.ts";
import { notNegativeQuantity } from "./resources.ts";

/** Those of a volume's fields that are objects, less the ones that say something else about it. */
export function sourcesOf({ shape }: Field): string[] {
  const fields = [...(shape.fields ?? [])];
  return fields.flatMap(([name, { sort }]) =>
    sort === "object" && !/^(claimRef|nodeAffinity)$/.test(name) ? name : [],
  );
}

const oneSource: Requirement = (volume) => (volume.members.length > 1 ? atMostOne(...sourcesOf(volume))(volume) : []);

const mode: Requirement = (field) =>
  between(0, 0o777)(field).map((it) => ({ ...it, demand: "needs a mode from 0 to 0777 in octal, which is 511" }));

const filePath = [
  required,
  holds({ ...RELATIVE_PATH, test: (text) => RELATIVE_PATH.test(text) && !text.startsWith("..") }),
];

const distinctFiles: Requirement = (sources) =>
  duplicates(sources.select("*.*.items.*.path"), "a path of its own for each file of a projected volume");

const onlyLabelled: Requirement = (metadata) =>
  ["name", "namespace", "generateName", "finalizers"].flatMap((it) =>
    forbidden(metadata.at(it), "in a claim template"),
  );

export const driverName: Requirement = holds({
  needs: "a domain name of at most 63 characters",
  test: (text) => text.length <= 63 && SUBDOMAIN.test(text.toLowerCase()),
});

const needing = (...names: readonly string[]): Record<string, Requirement> =>
  Object.fromEntries(names.map((name) => [name, required]));

const partition = between(0, 255);
const ISCSI = {
  targetPortal: required,
  iqn: [required, matching(/^(iqn|eui|naa)/, "a name that begins with `iqn`, `eui` or `naa`")],
  lun: partition,
};

export const VOLUMES: Requirements = {
  PodSpec: { volumes: unique("name") },
  Volume: { name: [required, dnsLabel], ".": oneSource },
  EmptyDirVolumeSource: { sizeLimit: notNegativeQuantity },
  HostPathVolumeSource: { path: [required, holds(NO_BACKSTEPS)] },
  SecretVolumeSource: { secretName: required, defaultMode: mode },
  ConfigMapVolumeSource: { name: required, defaultMode: mode },
  KeyToPath: { key: required, path: filePath, mode },
  PersistentVolumeClaimVolumeSource: needing("claimName"),
  DownwardAPIVolumeSource: { defaultMode: mode },
  DownwardAPIVolumeFile: { path: filePath, mode, ".": exactlyOne("fieldRef", "resourceFieldRef") },
  ProjectedVolumeSource: { defaultMode: mode, sources: distinctFiles },
  VolumeProjection: { ".": oneSource },
  SecretProjection: needing("name"),
  ConfigMapProjection: needing("name"),
  ServiceAccountTokenProjection: {
    path: [required, when((it) => it.isSince("1.34"), ...filePath)],
    expirationSeconds: between(600, 2 ** 32),
  },
  EphemeralVolumeSource: needing("volumeClaimTemplate"),
  PersistentVolumeClaimTemplate: { metadata: [labelsAndAnnotations, onlyLabelled], spec: required },
  NFSVolumeSource: { server: required, path: [required, matching(/^\//, "an absolute path")] },
  CSIVolumeSource: { driver: [required, driverName], "nodePublishSecretRef.name": subdomain },
  CSIPersistentVolumeSource: { driver: [required, driverName], volumeHandle: required },
  LocalVolumeSource: { path: [required, holds(NO_BACKSTEPS)] },
  GitRepoVolumeSource: { repository: required, directory: holds(RELATIVE_PATH) },
  AWSElasticBlockStoreVolumeSource: { volumeID: required, partition },
  GCEPersistentDiskVolumeSource: { pdName: required, partition },
  AzureDiskVolumeSource: needing("diskName", "diskURI"),
  AzureFileVolumeSource: needing("secretName", "shareName"),
  AzureFilePersistentVolumeSource: needing("secretName", "shareName"),
  CephFSVolumeSource: needing("monitors"),
  CephFSPersistentVolumeSource: needing("monitors"),
  CinderVolumeSource: needing("volumeID"),
  CinderPersistentVolumeSource: needing("volumeID"),
  FCVolumeSource: { lun: partition, ".": atLeastOne("targetWWNs", "wwids") },
  FlexVolumeSource: needing("driver"),
  FlexPersistentVolumeSource: needing("driver"),
  GlusterfsVolumeSource: needing("endpoints", "path"),
  GlusterfsPersistentVolumeSource: needing("endpoints", "path"),
  ISCSIVolumeSource: ISCSI,
  ISCSIPersistentVolumeSource: ISCSI,
  RBDVolumeSource: needing("monitors", "image"),
  RBDPersistentVolumeSource: needing("monitors", "image"),
  VsphereVirtualDiskVolumeSource: needing("volumePath"),
};
