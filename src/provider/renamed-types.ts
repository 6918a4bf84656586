/** The kinds whose object can be handed from one resource type to another with `removed` and `import`. */
export interface Importable {
  /** Its import id is its name, where others have `namespace/name`. */
  readonly clusterWide?: boolean;
  /** The Kubernetes release that dropped the API of its unsuffixed type, which is no alias but other code. */
  readonly betaUntil?: string;
}

const clusterWide = true;

export const IMPORTABLE: ReadonlyMap<string, Importable> = new Map(
  Object.entries({
    APIService: { clusterWide },
    ClusterRole: { clusterWide },
    ClusterRoleBinding: { clusterWide },
    ConfigMap: {},
    CronJob: { betaUntil: "1.25" },
    CSIDriver: { clusterWide, betaUntil: "1.22" },
    DaemonSet: {},
    DefaultServiceAccount: {},
    Deployment: {},
    Endpoints: {},
    HorizontalPodAutoscaler: {},
    Ingress: { betaUntil: "1.22" },
    IngressClass: { clusterWide },
    Job: {},
    LimitRange: {},
    MutatingWebhookConfiguration: { clusterWide },
    Namespace: { clusterWide },
    NetworkPolicy: {},
    PersistentVolume: { clusterWide },
    PersistentVolumeClaim: {},
    Pod: {},
    PodDisruptionBudget: { betaUntil: "1.25" },
    PriorityClass: { clusterWide },
    ReplicationController: {},
    ResourceQuota: {},
    Role: {},
    RoleBinding: {},
    Secret: {},
    Service: {},
    ServiceAccount: {},
    StatefulSet: {},
    StorageClass: { clusterWide },
    ValidatingWebhookConfiguration: { clusterWide },
  }),
);
