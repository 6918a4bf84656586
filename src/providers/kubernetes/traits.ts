import { rowIn } from "../../lazy-table.ts";
import { fieldAt, nearestBuild } from "./schema.ts";

/** How the provider decides whether a field has changed. */
export interface Traits {
  /** Leaving it out keeps the live value. */
  readonly computed?: boolean | undefined;
  /** What an object that never set it has. For a computed field without one, only the cluster knows. */
  readonly fallback?: string | undefined;
  /** A value that a computed field never has unless it is written. */
  readonly neverAssigned?: string | undefined;
  readonly unordered?: boolean | undefined;
  readonly quantity?: boolean;
}

// What schemas do not show is kept by name, wherever the field occurs. A row of a behaviour table overrides it where a
// name has two meanings.

export const FALLBACKS: Readonly<Record<string, string>> = {
  allow_privilege_escalation: "true",
  allow_volume_expansion: "true",
  api_version: "v1",
  automount_service_account_token: "true",
  completion_mode: "NonIndexed",
  completions: "1",
  default_mode: "0644",
  divisor: "1",
  dns_policy: "ClusterFirst",
  enable_service_links: "true",
  failure_threshold: "3",
  hostname: "",
  image_pull_secrets: "",
  initial_delay_seconds: "0",
  limits: "",
  min_ready_seconds: "0",
  mount_propagation: "None",
  namespace: "default",
  node_name: "",
  operator: "Equal",
  period_seconds: "10",
  pod_management_policy: "OrderedReady",
  progress_deadline_seconds: "600",
  protocol: "TCP",
  readiness_gate: "",
  reclaim_policy: "Delete",
  requests: "",
  resources: "",
  restart_policy: "",
  revision_history_limit: "10",
  rolling_update: "",
  scheduler_name: "default-scheduler",
  scheme: "HTTP",
  service_account_name: "",
  storage_class_name: "",
  strategy: "",
  success_threshold: "1",
  termination_grace_period_seconds: "30",
  termination_message_path: "/dev/termination-log",
  termination_message_policy: "File",
  timeout_seconds: "1",
  volume_binding_mode: "Immediate",
  volume_mode: "Filesystem",
};

/** Where a name has another fallback in one block. */
const FALLBACKS_IN_BLOCK: Readonly<Record<string, string>> = {
  "controller_expand_secret_ref.namespace": "",
  "controller_publish_secret_ref.namespace": "",
  "http_get.path": "/",
  "node_publish_secret_ref.namespace": "",
  "node_stage_secret_ref.namespace": "",
  "secret_ref.namespace": "",
};

/** `limits` and `requests` are blocks only in provider 1. */
export const COMPUTED_BLOCKS: readonly string[] = [
  "image_pull_secrets",
  "limits",
  "readiness_gate",
  "requests",
  "resources",
  "rolling_update",
  "strategy",
];

export const QUANTITIES: readonly string[] = ["divisor", "limits", "requests", "size_limit"];

export const NEVER_ASSIGNED: Readonly<Record<string, string>> = { cluster_ip: "None", cluster_ips: "None" };

/** The traits of a place in a resource type. The numbers in its path, which count blocks, do not matter. */
export function traitsAt(type: string, providerVersion: string, path: readonly (string | number)[]): Traits {
  const names = path.filter((step) => typeof step === "string");
  const name = names.at(-1) ?? "";
  const field = fieldAt(type, names, nearestBuild(providerVersion));
  const isBlock = field !== undefined && (field.block !== undefined || field.isSingle);
  return {
    computed: isBlock ? COMPUTED_BLOCKS.includes(name) : field?.isComputed,
    fallback: rowIn(FALLBACKS_IN_BLOCK, names.slice(-2).join(".")) ?? rowIn(FALLBACKS, name),
    neverAssigned: rowIn(NEVER_ASSIGNED, name),
    unordered: field?.isSet,
    quantity: QUANTITIES.includes(name),
  };
}
