import { KINDS } from "../../kubernetes/generated/kinds.ts";
import type { KindTable } from "../../kubernetes/kinds.ts";
import { BETA_TYPES } from "./beta-types.ts";
import { folded } from "./schema.ts";

export interface Importable {
  /** Its import id is its name, where others have `namespace/name`. */
  readonly clusterWide: boolean;
  /** The Kubernetes release that dropped the API of its unsuffixed type, which is no alias but other code. */
  readonly betaUntil: string | undefined;
}

/** No schema shows whether a type can be imported, so each of these has a fixture on a cluster. */
const IMPORTABLE_KINDS: readonly string[] = `
  APIService ClusterRole ClusterRoleBinding ConfigMap CronJob CSIDriver DaemonSet DefaultServiceAccount Deployment
  Endpoints HorizontalPodAutoscaler Ingress IngressClass Job LimitRange MutatingWebhookConfiguration Namespace
  NetworkPolicy PersistentVolume PersistentVolumeClaim Pod PodDisruptionBudget PriorityClass ReplicationController
  ResourceQuota Role RoleBinding Secret Service ServiceAccount StatefulSet StorageClass ValidatingWebhookConfiguration
`
  .trim()
  .split(/\s+/);

const kinds: KindTable = JSON.parse(KINDS);

/** The kinds whose object can be handed from one resource type to another with `removed` and `import`. */
export const IMPORTABLE: ReadonlyMap<string, Importable> = new Map(
  IMPORTABLE_KINDS.map((kind) => [
    kind,
    {
      clusterWide: Object.values(kinds).some((rows) => rows[kind]?.namespaced === false),
      betaUntil: kinds[betaApiOf(kind) ?? ""]?.[kind]?.removed,
    },
  ]),
);

/** The beta API that the kind's unsuffixed type always calls. The autoscaler's calls one only for some blocks. */
function betaApiOf(kind: string): string | undefined {
  if (kind === "CronJob") return "batch/v1beta1";
  if (kind === "HorizontalPodAutoscaler") return undefined;
  return Object.entries(BETA_TYPES).find(([type]) => folded(type) === folded(`kubernetes_${kind}`))?.[1].apiVersion;
}
