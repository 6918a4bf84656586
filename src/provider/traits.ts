/** How the provider decides whether a field has changed. */
export interface Traits {
  /** Leaving it out keeps the live value. */
  readonly computed?: boolean;
  /** What an object that never set it has. For a computed field without one, only the cluster knows. */
  readonly fallback?: string;
  /** A value that a computed field never has unless it is written. */
  readonly neverAssigned?: string;
  readonly unordered?: boolean;
  readonly quantity?: boolean;
}

const computed = (fallback: string): Traits => ({ computed: true, fallback });

/** By name, wherever the field occurs. A row overrides them where a name has two meanings. */
const TRAITS: Readonly<Record<string, Traits>> = {
  access_modes: { unordered: true },
  allow_privilege_escalation: { fallback: "true" },
  api_version: { fallback: "v1" },
  automount_service_account_token: { fallback: "true" },
  cluster_ip: { computed: true, neverAssigned: "None" },
  completion_mode: computed("NonIndexed"),
  completions: { fallback: "1" },
  default_mode: { fallback: "0644" },
  divisor: { fallback: "1", quantity: true },
  dns_policy: { fallback: "ClusterFirst" },
  enable_service_links: { fallback: "true" },
  failure_threshold: { fallback: "3" },
  health_check_node_port: { computed: true },
  hostname: computed(""),
  image_pull_policy: { computed: true },
  image_pull_secrets: computed(""),
  initial_delay_seconds: { fallback: "0" },
  limits: { ...computed(""), quantity: true },
  min_ready_seconds: { fallback: "0" },
  mount_options: { unordered: true },
  mount_propagation: { fallback: "None" },
  namespace: { fallback: "default" },
  node_name: computed(""),
  operator: { fallback: "Equal" },
  period_seconds: { fallback: "10" },
  pod_management_policy: computed("OrderedReady"),
  progress_deadline_seconds: { fallback: "600" },
  protocol: { fallback: "TCP" },
  readiness_gate: computed(""),
  reclaim_policy: { fallback: "Delete" },
  replicas: { computed: true },
  requests: { ...computed(""), quantity: true },
  resources: computed(""),
  revision_history_limit: { fallback: "10" },
  rolling_update: computed(""),
  scheduler_name: computed("default-scheduler"),
  scheme: { fallback: "HTTP" },
  service_account_name: computed(""),
  size_limit: { quantity: true },
  storage_class_name: computed(""),
  strategy: computed(""),
  success_threshold: { fallback: "1" },
  supplemental_groups: { unordered: true },
  termination_grace_period_seconds: { fallback: "30" },
  termination_message_path: { fallback: "/dev/termination-log" },
  termination_message_policy: computed("File"),
  timeout_seconds: { fallback: "1" },
  values: { unordered: true },
  volume_binding_mode: { fallback: "Immediate" },
  volume_mode: computed("Filesystem"),
  volume_name: { computed: true },
};

export function traitsOf(name: string): Traits {
  return (Object.hasOwn(TRAITS, name) && TRAITS[name]) || {};
}
