import { type Row, rows } from "./row.ts";
import type { Traits } from "./traits.ts";

/** A field whose edit makes Terraform replace the object. */
export interface Forced extends Row {
  /** `count`: only adding or removing one of these blocks. `shrink`: only a smaller quantity. */
  readonly only?: "count" | "shrink";
  /** Only once the object has `immutable = true`. */
  readonly ifImmutable?: boolean;
  readonly traits?: Traits;
}

const CLAIM_SPEC = ["access_modes", "selector", "storage_class_name", "volume_mode", "volume_name"];
const CLAIM_TEMPLATE = "spec.volume_claim_template";
const CLAIM_LIMITS = { traits: { quantity: true } };

const FIXED_CONTAINERS = { kinds: ["Job", "Pod", "ReplicationController"], since: "2.0" };
/** In a ReplicationController most of these are computed, so what an edit does depends on the live object. */
const FIXED_POD = { kinds: ["Job", "Pod"], since: "2.0" };

const under = (prefix: string, names: string | readonly string[]): string[] =>
  (typeof names === "string" ? names.trim().split(/\s+/) : names).map((name) => `${prefix}.${name}`);

/** Of every kind. */
export const IDENTITY: readonly Forced[] = [
  { kinds: [], path: "metadata.name", traits: { computed: true } },
  { kinds: [], path: "metadata.namespace" },
  { kinds: [], path: "metadata.generate_name" },
];

/** Of a `kubernetes_manifest`. */
export const MANIFEST_IDENTITY: readonly Forced[] = [
  { kinds: [], path: "apiVersion" },
  { kinds: [], path: "kind" },
  ...IDENTITY.slice(0, 2),
];

/** The kinds that a rule has something to say about. `terraform providers schema` does not show ForceNew. */
export const FORCE_NEW: readonly Forced[] = [
  ...rows({ kinds: ["PersistentVolumeClaim"] }, ...under("spec", CLAIM_SPEC)),
  { kinds: ["PersistentVolumeClaim"], path: "spec.resources.limits", ...CLAIM_LIMITS },
  {
    kinds: ["PersistentVolumeClaim"],
    path: "spec.resources.requests.storage",
    only: "shrink",
    traits: { quantity: true },
  },
  { kinds: ["PersistentVolume"], path: "spec.persistent_volume_source" },
  { kinds: ["PersistentVolume"], path: "spec.volume_mode", traits: { fallback: "Filesystem" } },

  { kinds: ["Deployment", "StatefulSet"], path: "spec.selector" },
  ...rows({ kinds: ["StatefulSet"] }, "spec.service_name", "spec.pod_management_policy"),
  // The provider creates a StatefulSet with 0, where Kubernetes would choose 10.
  { kinds: ["StatefulSet"], path: "spec.revision_history_limit", traits: { computed: true, fallback: "0" } },
  { kinds: ["StatefulSet"], path: CLAIM_TEMPLATE, only: "count" },
  ...rows(
    { kinds: ["StatefulSet"] },
    ...under(`${CLAIM_TEMPLATE}.*.metadata`, "name namespace"),
    ...under(`${CLAIM_TEMPLATE}.*.spec`, CLAIM_SPEC),
  ),
  { kinds: ["StatefulSet"], path: `${CLAIM_TEMPLATE}.*.spec.resources.limits`, ...CLAIM_LIMITS },
  ...rows({ kinds: ["Service"] }, ...under("spec", "cluster_ip load_balancer_class health_check_node_port")),

  ...rows({ kinds: ["RoleBinding", "ClusterRoleBinding"] }, "role_ref"),
  { kinds: ["Secret"], path: "type", traits: { fallback: "Opaque" } },
  { kinds: ["Secret"], path: "data", ifImmutable: true, traits: { computed: true, fallback: "" } },
  ...rows({ kinds: ["Secret"], ifImmutable: true }, "binary_data", "immutable"),
  ...rows({ kinds: ["StorageClass"] }, "parameters", "storage_provisioner", "volume_binding_mode", "mount_options"),
  { kinds: ["StorageClass"], path: "allowed_topologies", only: "count" },

  ...rows({ kinds: ["CronJob", "Job"] }, ...under("job", "completions completion_mode backoff_limit_per_index")),
  { kinds: ["CronJob", "Job"], path: "job.pod_failure_policy", only: "count" },
  { kinds: ["Job"], path: "job.selector", traits: { computed: true } },

  ...rows(
    FIXED_CONTAINERS,
    ...under(
      "containers.*",
      `name image command args env env_from port security_context working_dir image_pull_policy stdin stdin_once tty
       termination_message_path termination_message_policy`,
    ),
  ),
  { ...FIXED_CONTAINERS, path: "containers.*.resources", since: "2.16" },
  { ...FIXED_CONTAINERS, path: "pod.init_container.*.restart_policy", traits: { computed: true, fallback: "" } },
  ...rows(
    { ...FIXED_CONTAINERS, only: "count" as const },
    ...under("pod", "container init_container"),
    ...under("containers.*", "volume_mount liveness_probe readiness_probe startup_probe"),
    ...under("containers.*.lifecycle", "post_start pre_stop"),
  ),
  ...rows(
    FIXED_POD,
    ...under(
      "pod",
      `automount_service_account_token dns_config.option dns_policy enable_service_links host_aliases host_ipc
       host_network host_pid hostname image_pull_secrets node_name node_selector priority_class_name readiness_gate
       runtime_class_name scheduler_name security_context service_account_name share_process_namespace subdomain
       termination_grace_period_seconds toleration volume.*.empty_dir`,
    ),
  ),
  { ...FIXED_POD, path: "pod.affinity", only: "count" },
  { ...FIXED_POD, kinds: ["Job"], path: "pod.restart_policy", traits: { fallback: "Never" } },
  { ...FIXED_POD, kinds: ["Pod"], path: "pod.restart_policy", traits: { fallback: "Always" } },
];
