import { folded } from "../../src/providers/kubernetes/schema.ts";
import { kindOfType } from "../../src/providers/kubernetes/spelling.ts";
import type { Server } from "./api-server.ts";
import { definitionOf } from "./open-api.ts";

/** The provider's names that differ from Kubernetes' by more than case and number, by `Type.field`. */
const RENAMED: Readonly<Record<string, string>> = {
  "AzureDiskVolumeSource.diskURI": "data_disk_uri",
  "DaemonSetSpec.updateStrategy": "strategy",
  "GlusterfsPersistentVolumeSource.endpoints": "endpoints_name",
  "GlusterfsVolumeSource.endpoints": "endpoints_name",
  "PodSpec.serviceAccount": "service_account_name",
  "RBDPersistentVolumeSource.image": "rbd_image",
  "RBDPersistentVolumeSource.monitors": "ceph_monitors",
  "RBDPersistentVolumeSource.pool": "rbd_pool",
  "RBDPersistentVolumeSource.user": "rados_user",
  "RBDVolumeSource.image": "rbd_image",
  "RBDVolumeSource.monitors": "ceph_monitors",
  "RBDVolumeSource.pool": "rbd_pool",
  "RBDVolumeSource.user": "rados_user",
  "Secret.stringData": "data",
  "StorageClass.provisioner": "storage_provisioner",
};

/** Their fields are those of an API that is gone. */
const OUTDATED = ["kubernetes_certificate_signing_request", "kubernetes_ingress"];

/** The provider's name for a field of a definition, if it is among `names`. */
export function counterpart(definition: string, field: string, names: readonly string[]): string | undefined {
  const own = folded(field);
  const renamed = folded(RENAMED[`${definition.split(".").at(-1)}.${field}`] ?? field);
  const spellings = [renamed, own.replace(/s$/, ""), own.replace(/es$/, ""), own.replace(/ies$/, "y"), `${own}s`];
  return spellings.flatMap((spelling) => names.filter((name) => folded(name) === spelling))[0];
}

/** The definition of the object that a resource type stands for. */
export function definitionOfType(server: Server, type: string): string | undefined {
  if (OUTDATED.includes(type)) return undefined;
  const served = server.kinds.filter(({ kind }) => kind === kindOfType(type));
  const match = served.find(({ apiVersion }) => type.endsWith(`_${apiVersion.split("/").at(-1)}`)) ?? served[0];
  return match && definitionOf(server, match.apiVersion, match.kind);
}
