import { ROLLING_KINDS, type Row, rows } from "./row.ts";
import type { Traits } from "./traits.ts";

/** A field whose edit makes Terraform replace the object. */
export interface Forced extends Row {
  /** `count`: only adding or removing one of these blocks. `shrink`: only a smaller quantity. */
  readonly only?: "count" | "shrink";
  /** Only once the object has `immutable = true`. */
  readonly ifImmutable?: boolean;
  /** Arguments and blocks inside it whose edit replaces nothing. */
  readonly except?: readonly string[];
  /** Another argument of the resource. While this list is not written, it holds that one's value. */
  readonly mirrors?: string;
  readonly traits?: Traits;
}

const CLAIM_SPEC = ["access_modes", "selector", "storage_class_name", "volume_mode"];
const CLAIM_TEMPLATE = "spec.volume_claim_template";
const CLAIM_LIMITS = { traits: { quantity: true } };

/** Nothing but the files gives it a value. */
const UNASSIGNED = { traits: { computed: true, fallback: "" } };

const FIXED_POD = { kinds: ["Job", "Pod", "ReplicationController"], since: "2.0" };
const JOB_OR_POD = { kinds: ["Job", "Pod"], since: "2.0" };
const CONTROLLER = { kinds: ["ReplicationController"], since: "2.0" };
const ANY_POD = { kinds: [...ROLLING_KINDS, ...FIXED_POD.kinds], since: "2.0" };
const TEMPLATED = { kinds: ["Deployment", "StatefulSet", "DaemonSet", "ReplicationController"], since: "2.0" };

const NODE_AFFINITY = "pod.affinity.node_affinity";
const EPHEMERAL = "pod.volume.*.ephemeral";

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

/** `terraform providers schema` does not show ForceNew. */
export const FORCE_NEW: readonly Forced[] = [
  ...rows({ kinds: ["PersistentVolumeClaim"] }, ...under("spec", [...CLAIM_SPEC, "volume_name"])),
  { kinds: ["PersistentVolumeClaim"], path: "spec.resources.limits", ...CLAIM_LIMITS },
  {
    kinds: ["PersistentVolumeClaim"],
    path: "spec.resources.requests.storage",
    only: "shrink",
    traits: { quantity: true },
  },
  {
    kinds: ["PersistentVolume"],
    path: "spec.persistent_volume_source",
    // The provider fails to mark the members of a map or a set.
    except: ["ceph_monitors", "monitors", "options", "target_ww_ns", "volume_attributes"],
  },
  { kinds: ["PersistentVolume"], path: "spec.node_affinity", since: "2.0", ...UNASSIGNED },
  { kinds: ["PersistentVolume"], path: "spec.volume_mode", traits: { fallback: "Filesystem" } },

  { kinds: ["Deployment", "StatefulSet"], path: "spec.selector" },
  ...rows({ kinds: ["StatefulSet"] }, "spec.service_name", "spec.pod_management_policy"),
  // The provider creates a StatefulSet with 0, where Kubernetes would choose 10.
  { kinds: ["StatefulSet"], path: "spec.revision_history_limit", traits: { computed: true, fallback: "0" } },
  { kinds: ["StatefulSet"], path: CLAIM_TEMPLATE, only: "count" },
  ...rows(
    { kinds: ["StatefulSet"] },
    ...under(`${CLAIM_TEMPLATE}.*.metadata`, "name namespace generate_name"),
    ...under(`${CLAIM_TEMPLATE}.*.spec`, CLAIM_SPEC),
  ),
  { kinds: ["StatefulSet"], path: `${CLAIM_TEMPLATE}.*.spec.volume_name`, ...UNASSIGNED },
  { kinds: ["StatefulSet"], path: `${CLAIM_TEMPLATE}.*.spec.resources.limits`, ...CLAIM_LIMITS },
  ...rows({ kinds: ["Service"] }, ...under("spec", "cluster_ip load_balancer_class health_check_node_port")),
  { kinds: ["Service"], path: "spec.cluster_ips", mirrors: "spec.cluster_ip" },

  { ...TEMPLATED, kinds: [...TEMPLATED.kinds, "Job"], path: "spec.template.metadata.name", ...UNASSIGNED },
  // Unlike the object's own, a template's namespace has no default.
  ...rows({ ...TEMPLATED, traits: {} }, ...under("spec.template.metadata", "namespace generate_name")),
  ...rows(
    { kinds: ["CronJob"], since: "2.0", ...UNASSIGNED },
    "spec.job_template.metadata.name",
    "job.template.metadata.name",
  ),
  ...rows(
    { kinds: ["CronJob"], since: "2.0", traits: {} },
    ...under("spec.job_template.metadata", "namespace generate_name"),
  ),
  ...rows(
    ANY_POD,
    `${NODE_AFFINITY}.required_during_scheduling_ignored_during_execution.node_selector_term.*.match_fields`,
    `${NODE_AFFINITY}.preferred_during_scheduling_ignored_during_execution.*.preference.match_fields`,
  ),
  // It is never in the state, so taking it away changes nothing.
  { ...ANY_POD, path: "pod.volume.*.azure_file.secret_namespace", ...UNASSIGNED },
  { ...ANY_POD, path: EPHEMERAL, only: "count" },
  ...rows(ANY_POD, ...under(`${EPHEMERAL}.volume_claim_template.spec`, CLAIM_SPEC)),
  { ...ANY_POD, path: `${EPHEMERAL}.volume_claim_template.spec.volume_name`, ...UNASSIGNED },
  { ...ANY_POD, path: `${EPHEMERAL}.volume_claim_template.spec.resources.limits`, ...CLAIM_LIMITS },

  ...rows({ kinds: ["RoleBinding", "ClusterRoleBinding"] }, "role_ref"),
  { kinds: ["Secret"], path: "type", traits: { fallback: "Opaque" } },
  { kinds: ["Secret"], path: "data", ifImmutable: true, traits: { computed: true, fallback: "" } },
  ...rows({ kinds: ["Secret"], ifImmutable: true }, "binary_data", "immutable"),
  ...rows({ kinds: ["ConfigMap"], ifImmutable: true }, "data", "binary_data", "immutable"),
  { kinds: ["APIService"], path: "spec.service", only: "count" },
  { kinds: ["CSIDriver"], path: "spec.attach_required" },
  { kinds: ["EndpointSlice"], path: "address_type" },
  { kinds: ["PodDisruptionBudget"], path: "spec" },
  { kinds: ["PriorityClass"], path: "value" },
  { kinds: ["PriorityClass"], path: "preemption_policy", traits: { fallback: "PreemptLowerPriority" } },
  { kinds: ["ResourceQuota"], path: "spec.scopes" },
  { kinds: ["RuntimeClass"], path: "handler" },
  ...rows({ kinds: ["StorageClass"] }, "parameters", "storage_provisioner", "volume_binding_mode", "mount_options"),
  { kinds: ["StorageClass"], path: "allowed_topologies", only: "count" },

  ...rows({ kinds: ["CronJob", "Job"] }, ...under("job", "completions completion_mode backoff_limit_per_index")),
  { kinds: ["CronJob", "Job"], path: "job.pod_failure_policy", only: "count" },
  { kinds: ["Job"], path: "job.selector", traits: { computed: true } },

  ...rows(
    FIXED_POD,
    ...under(
      "containers.*",
      `name image command args env_from port security_context working_dir image_pull_policy stdin stdin_once tty
       termination_message_path termination_message_policy`,
    ),
  ),
  { ...FIXED_POD, path: "containers.*.env", except: ["divisor"] },
  { ...FIXED_POD, path: "containers.*.resources", since: "2.16" },
  { ...FIXED_POD, path: "pod.init_container.*.restart_policy", ...UNASSIGNED },
  ...rows(
    { ...FIXED_POD, only: "count" as const },
    ...under("pod", "container init_container"),
    ...under("containers.*", "volume_mount volume_device liveness_probe readiness_probe startup_probe"),
    ...under("containers.*.lifecycle", "post_start pre_stop"),
  ),
  ...rows(
    FIXED_POD,
    ...under(
      "pod",
      `automount_service_account_token dns_config.nameservers dns_config.option dns_policy enable_service_links host_ipc
       host_network host_pid hostname image_pull_secrets node_name node_selector priority_class_name readiness_gate
       runtime_class_name scheduler_name service_account_name share_process_namespace subdomain
       termination_grace_period_seconds toleration volume.*.empty_dir`,
    ),
    ...under(
      "pod.topology_spread_constraint.*",
      "match_label_keys min_domains node_affinity_policy node_taints_policy",
    ),
  ),
  { ...JOB_OR_POD, path: "pod.host_aliases" },
  { ...JOB_OR_POD, path: "pod.security_context", except: ["windows_options"] },
  { ...CONTROLLER, path: "pod.host_aliases", ...UNASSIGNED },
  { ...CONTROLLER, path: "pod.security_context", except: ["windows_options"], ...UNASSIGNED },
  { ...FIXED_POD, path: "pod.affinity", only: "count" },
  { ...FIXED_POD, kinds: ["Job"], path: "pod.restart_policy", traits: { fallback: "Never" } },
  { ...FIXED_POD, kinds: ["Pod"], path: "pod.restart_policy", traits: { fallback: "Always" } },
];
