// Two valid values for each argument. A key is the end of a path, where the type's name comes first; the longest wins.
import type { Attribute } from "../../scripts/generate/provider-schema.ts";

type Pair = readonly [unknown, unknown];

const words = (first: string, second: string): Pair => [first, second];
const lists = (first: unknown, second: unknown): Pair => [[first], [second]];
const sizes = (key: string, first: string, second: string): Pair => [{ [key]: first }, { [key]: second }];
const all = (keys: string, pair: Pair): Record<string, Pair> =>
  Object.fromEntries(keys.split(/\s+/).map((key) => [key, pair]));

const SAMPLES: Readonly<Record<string, Pair>> = {
  ...all(
    `run_as_user run_as_group fs_group toleration_seconds replicas max_unavailable min_available max_surge divisor`,
    words("2", "3"),
  ),
  ...all(
    `host_path.path nfs.path local.path http_get.path path.path ceph_fs.path service.path mount_path device_path
     working_dir termination_message_path keyring secret_file`,
    words("/one", "/two"),
  ),
  ...all("ip host_ip load_balancer_ip", words("192.0.2.1", "192.0.2.2")),
  ...all("nameservers external_ips addresses", lists("192.0.2.1", "192.0.2.2")),
  ...all("except load_balancer_source_ranges", lists("192.0.2.0/28", "192.0.2.16/28")),
  ...all("default_mode mode", words("0440", "0400")),
  ...all("http_get.port tcp_socket.port target_port ports.port endpoint_slice.port.port", words("8081", "8082")),
  ...all("limits max default hard", sizes("memory", "2Gi", "3Gi")),
  ...all("requests min default_request", sizes("memory", "1Gi", "512Mi")),
  "spec.resources.requests": sizes("storage", "1Gi", "2Gi"),
  // Too small for any claim to bind.
  capacity: sizes("storage", "1Mi", "2Mi"),
  ...all("spec.resources.limits", sizes("storage", "4Gi", "5Gi")),
  ...all("binary_data", sizes("key", "b25l", "dHdv")),
  ...all("ca_bundle", words("b25l", "dHdv")),
  ...all("node_affinity_policy node_taints_policy", words("Ignore", "Honor")),
  ...all("when_deleted when_scaled persistent_volume_reclaim_policy", words("Delete", "Retain")),
  ...all("controller storage_provisioner load_balancer_class condition_type", words("a.test/one", "a.test/two")),
  ...all("webhook.name", words("one.example.test", "two.example.test")),
  ...all("http_get.scheme", words("HTTPS", "HTTP")),
  protocol: words("UDP", "TCP"),
  registry: words("one:1", "two:2"),
  ...all("container_resource.name metric.resource.name", words("cpu", "memory")),
  ...all("ttl_seconds_after_finished", words("900000", "900001")),
  ...all("expiration_seconds progress_deadline_seconds active_deadline_seconds", [7200, 7300]),
  ...all("max_replicas completions", [6, 7]),
  ...all("end_port", [9000, 9001]),
  ...all("success_threshold", [1, 2]),
  access_modes: lists("ReadWriteOnce", "ReadWriteMany"),
  action: words("Ignore", "FailJob"),
  address_type: words("IPv4", "FQDN"),
  admission_review_versions: lists("v1", "v1beta1"),
  api_version: words("apps/v1", "apps/v2"),
  average_value: words("2", "3"),
  "azure_disk.kind": words("Dedicated", "Shared"),
  caching_mode: words("ReadOnly", "None"),
  cidr: words("192.0.2.0/24", "192.0.2.0/25"),
  completion_mode: words("Indexed", "NonIndexed"),
  concurrency_policy: words("Forbid", "Replace"),
  data_disk_uri: words("https://example.test/one.vhd", "https://example.test/two.vhd"),
  dns_policy: words("Default", "ClusterFirstWithHostNet"),
  effect: words("NoExecute", "NoSchedule"),
  external_traffic_policy: words("Local", "Cluster"),
  failure_policy: words("Ignore", "Fail"),
  "field_ref.api_version": words("v1", "v1"),
  "field_ref.field_path": words("metadata.name", "metadata.namespace"),
  fs_group_change_policy: words("OnRootMismatch", "Always"),
  "host_path.type": words("Directory", "File"),
  image: words("registry.example.test/one:1", "registry.example.test/two:1"),
  image_pull_policy: words("Always", "Never"),
  "init_container.restart_policy": words("Always", "Always"),
  "container.restart_policy": words("Always", "Never"),
  internal_traffic_policy: words("Local", "Cluster"),
  ip_families: lists("IPv4", "IPv4"),
  ip_family_policy: words("PreferDualStack", "SingleStack"),
  iqn: words("iqn.2001-04.test.example:one", "iqn.2001-04.test.example:two"),
  "limit.type": words("Container", "Pod"),
  "match_expression.operator": words("In", "NotIn"),
  "match_expressions.operator": words("In", "NotIn"),
  "spec.selector.match_expressions.key": words("key", "two"),
  "match_fields.key": words("metadata.name", "metadata.name"),
  "match_fields.operator": words("In", "NotIn"),
  match_policy: words("Exact", "Equivalent"),
  max_limit_request_ratio: sizes("memory", "4", "5"),
  medium: words("Memory", "HugePages"),
  mount_propagation: words("HostToContainer", "None"),
  namespace: words("default", "kube-public"),
  non_resource_urls: lists("/one", "/two"),
  "on_exit_codes.container_name": words("one", "one"),
  "on_exit_codes.operator": words("In", "NotIn"),
  "on_pod_condition.status": words("False", "Unknown"),
  "on_pod_condition.type": words("DisruptionTarget", "Ready"),
  operations: lists("CREATE", "UPDATE"),
  "os.name": words("linux", "windows"),
  "parameters.scope": words("Cluster", "Cluster"),
  path_type: words("Prefix", "Exact"),
  pod_management_policy: words("Parallel", "OrderedReady"),
  "policy.type": words("Pods", "Percent"),
  policy_types: lists("Ingress", "Egress"),
  preemption_policy: words("Never", "PreemptLowerPriority"),
  reclaim_policy: words("Retain", "Delete"),
  reinvocation_policy: words("IfNeeded", "Never"),
  "resource_field_ref.resource": words("limits.memory", "requests.memory"),
  "resource_field_ref.divisor": words("1Mi", "1Ki"),
  restart_policy: words("OnFailure", "Never"),
  "deployment.spec.template.spec.restart_policy": words("Always", "Always"),
  "daemon_set.spec.template.spec.restart_policy": words("Always", "Always"),
  "stateful_set.spec.template.spec.restart_policy": words("Always", "Always"),
  "replication_controller.spec.template.spec.restart_policy": words("Always", "Always"),
  "role_ref.api_group": words("rbac.authorization.k8s.io", "rbac.authorization.k8s.io"),
  "role_ref.kind": words("ClusterRole", "Role"),
  "rule.scope": words("Namespaced", "Cluster"),
  schedule: words("0 3 29 2 *", "0 4 29 2 *"),
  scope_name: words("PriorityClass", "PriorityClass"),
  scopes: lists("NotTerminating", "Terminating"),
  "seccomp_profile.type": words("RuntimeDefault", "Unconfined"),
  "secret.type": words("example.test/one", "example.test/two"),
  select_policy: words("Min", "Max"),
  "service.spec.type": words("NodePort", "LoadBalancer"),
  session_affinity: words("ClientIP", "None"),
  side_effects: words("None", "NoneOnDryRun"),
  size_limit: words("1Gi", "2Gi"),
  "spec.strategy.type": words("Recreate", "RollingUpdate"),
  "daemon_set.spec.strategy.type": words("OnDelete", "RollingUpdate"),
  "subject.api_group": words("rbac.authorization.k8s.io", "rbac.authorization.k8s.io"),
  "subject.kind": words("User", "Group"),
  "sysctl.name": words("kernel.shm_rmid_forced", "net.ipv4.tcp_syncookies"),
  "target.type": words("AverageValue", "Value"),
  "target.value": words("2", "3"),
  termination_message_policy: words("FallbackToLogsOnError", "File"),
  timezone: words("Etc/UTC", "Europe/Paris"),
  "toleration.operator": words("Exists", "Equal"),
  "update_strategy.type": words("OnDelete", "RollingUpdate"),
  url: words("https://one.example.test", "https://two.example.test"),
  volume_binding_mode: words("WaitForFirstConsumer", "Immediate"),
  volume_lifecycle_modes: lists("Ephemeral", "Persistent"),
  volume_mode: words("Block", "Filesystem"),
  when_unsatisfiable: words("ScheduleAnyway", "DoNotSchedule"),
  // The run numbers these, as no two objects may share one.
  cluster_ip: words("10.96.{high}.{low}", "None"),
  cluster_ips: lists("10.96.{high}.{low}", "None"),
  ...all("node_port health_check_node_port", words("{port}", "{otherPort}")),
};

/** The entry whose key is the longest end of the path. */
export function entryFor<T>(table: Readonly<Record<string, T>>, path: readonly string[]): T | undefined {
  return path.map((_, start) => table[path.slice(start).join(".")]).find((it) => it !== undefined);
}

export function samplesFor(path: readonly string[], { type }: Attribute): Pair {
  const [shape, member] = Array.isArray(type) ? type : [type];
  const listed = entryFor(SAMPLES, path);
  if (shape === "bool") return [true, false];
  if (shape === "map") return typeof listed?.[0] === "object" ? listed : sizes("key", "one", "two");
  if (listed) return listed;
  if (member) return member === "number" ? lists(2, 3) : lists("one", "two");
  return shape === "number" ? [2, 3] : words("one", "two");
}

/** The zero of the type and, for a list or map of strings, one that holds an empty string or null. */
export function emptiesFor({ type }: Attribute): unknown[] {
  if (!Array.isArray(type)) return type === "bool" ? [] : [type === "number" ? 0 : ""];
  if (type[0] === "map") return [{}, { key: "" }, { key: null }];
  return type[1] === "string" ? [[], [""]] : [[]];
}
