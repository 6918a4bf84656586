// What a field needs around it for the server to accept it. Keys are ends of paths, as for the samples.
import type { Body } from "./values.ts";

/** Stands for the field's first sample, or for a block with the least that it needs. */
export const SOME: unique symbol = Symbol("some");

const some = (names: string): Body => Object.fromEntries(names.split(" ").map((name) => [name, SOME]));
const all = <T>(keys: string, value: T): Record<string, T> =>
  Object.fromEntries(keys.split(/\s+/).map((key) => [key, value]));

const labels = { key: "one" };
const selected = { selector: { match_labels: labels }, template: { metadata: { labels }, spec: SOME } };
const noWait = { wait_for_rollout: false };

/** What a block holds beside the fields that the schema requires. */
export const LEAST: Readonly<Record<string, Body>> = {
  ...all("deployment daemon_set stateful_set", noWait),
  ...all("deployment.spec stateful_set.spec", { ...selected, replicas: "0" }),
  "daemon_set.spec": selected,
  "replication_controller.spec": { ...selected, selector: labels, replicas: 0 },
  job: { wait_for_completion: false },
  "job.spec": { parallelism: 0 },
  pod: { target_state: ["Pending"], spec: SOME },
  persistent_volume_claim: { wait_until_bound: false },
  cluster_role: some("rule"),
  "cluster_role.rule": some("api_groups resources"),
  ...all("csi_driver resource_quota", some("spec")),
  "csi_driver.spec": some("volume_lifecycle_modes"),
  "replication_controller.metadata": some("labels"),
  service: { wait_for_load_balancer: false },
  ...all("service.spec.port subset.port", some("name")),
  "service.spec": some("port"),
  "api_service.spec": { group: "{name}.test", version: "v1" },
  "ingress_class.spec": some("controller"),
  "ingress.spec": some("default_backend"),
  "ingress.spec.rule": some("http"),
  "http.path": some("path backend"),
  "limit_range.spec": some("limit"),
  limit: { type: "Container", ...some("default") },
  "resource_quota.spec": some("hard"),
  ...all("mutating_webhook_configuration.webhook validating_webhook_configuration.webhook", {
    ...some("admission_review_versions side_effects"),
  }),
  ...all("template.spec pod.spec", some("container")),
  template: some("spec"),
  container: some("image"),
  init_container: { name: "first", image: SOME },
  ...all("spec.resources", some("requests")),
  ...all("container.resources init_container.resources", some("limits")),
  "spec.volume_claim_template.metadata": some("name"),
  "ephemeral.volume_claim_template.metadata": some("labels"),
  ...all("match_expressions match_fields", some("key operator values")),
  match_label_expressions: some("key values"),
  match_expression: some("values"),
  scope_selector: some("match_expression"),
  allowed_topologies: some("match_label_expressions"),
  aggregation_rule: some("cluster_role_selectors"),
  ...all(
    "selector label_selector namespace_selector pod_selector object_selector cluster_role_selectors",
    some("match_labels"),
  ),
  ...all("preference node_selector_term", some("match_expressions")),
  "node_affinity.required_during_scheduling_ignored_during_execution": some("node_selector_term"),
  ...all("pod_affinity pod_anti_affinity node_affinity", some("required_during_scheduling_ignored_during_execution")),
  "spec.node_affinity": some("required"),
  affinity: some("node_affinity"),
  ...all("config_map_key_ref secret_key_ref", some("name key")),
  field_ref: some("field_path"),
  "items.resource_field_ref": some("container_name"),
  exec: some("command"),
  http_get: some("port path"),
  http_header: some("name value"),
  lifecycle: some("pre_stop"),
  capabilities: some("drop"),
  se_linux_options: some("level"),
  seccomp_profile: some("type"),
  security_context: some("run_as_user"),
  windows_options: some("run_as_username gmsa_credential_spec gmsa_credential_spec_name"),
  dns_config: some("searches"),
  toleration: some("key"),
  topology_spread_constraint: some("topology_key"),
  ...all("volume config_map sources.secret secret_ref image_pull_secret service_account.secret", some("name")),
  ...all(
    "controller_expand_secret_ref controller_publish_secret_ref node_publish_secret_ref node_stage_secret_ref",
    some("name"),
  ),
  ...all(
    `persistent_volume_source.csi.controller_expand_secret_ref persistent_volume_source.csi.controller_publish_secret_ref
     persistent_volume_source.csi.node_publish_secret_ref`,
    some("name namespace"),
  ),
  "volume.secret": some("secret_name"),
  ...all("config_map.items secret.items", some("key path")),
  downward_api: some("items"),
  ...all("host_path local", some("path")),
  git_repo: some("repository"),
  "volume.persistent_volume_claim": some("claim_name"),
  ip_block: some("cidr"),
  ports: some("port"),
  "spec.ingress": some("ports"),
  egress: some("ports"),
  tls: some("hosts"),
  subset: some("address"),
  condition: some("ready"),
  on_exit_codes: some("operator container_name"),
  on_pod_condition: some("type"),
  "pod_failure_policy.rule": some("action"),
  strategy: some("type"),
  update_strategy: some("type"),
  "strategy.rolling_update": some("max_unavailable"),
  "update_strategy.rolling_update": some("partition"),
  persistent_volume_claim_retention_policy: some("when_deleted"),
  session_affinity_config: some("client_ip"),
  client_ip: some("timeout_seconds"),
  scale_target_ref: some("api_version"),
  behavior: some("scale_down"),
  ...all("scale_down scale_up", some("select_policy")),
  ...all("metric.resource metric.container_resource metric.external metric.object metric.pods", some("target")),
  "spec.metric": { type: "Resource" },
};

/** A block holds exactly one of these: the first, unless the path leads through another. */
export const ONE_OF: Readonly<Record<string, readonly string[]>> = {
  ...all("liveness_probe readiness_probe startup_probe", ["exec", "http_get", "tcp_socket", "grpc"]),
  ...all("post_start pre_stop", ["exec", "http_get", "tcp_socket"]),
  value_from: ["field_ref", "config_map_key_ref", "secret_key_ref", "resource_field_ref"],
  env_from: ["config_map_ref", "secret_ref"],
  sources: ["config_map", "secret", "downward_api", "service_account_token"],
  ...all("default_backend backend", ["service", "resource"]),
  "service.port": ["number", "name"],
  ...all("from to", ["pod_selector", "namespace_selector", "ip_block"]),
  client_config: ["url", "service"],
  "pod_failure_policy.rule": ["on_exit_codes", "on_pod_condition"],
  "pod_disruption_budget.spec": ["max_unavailable", "min_available"],
  "spec.metric": ["resource", "container_resource", "external", "object", "pods"],
  target: ["average_value", "average_utilization", "value"],
  "sources.downward_api.items": ["field_ref", "resource_field_ref"],
  flocker: ["dataset_name", "dataset_uuid"],
};

/** Every block in these is one of their alternatives, and this one is the first. */
export const SOURCE_HOLDERS: Readonly<Record<string, string>> = {
  volume: "empty_dir",
  persistent_volume_source: "nfs",
};

/** What must stand some blocks further up, where 0 is the block that holds the field. */
export const COMPANIONS: Readonly<Record<string, readonly [up: number, fields: Body]>> = {
  parallelism: [0, { completions: 6 }],
  aggregation_rule: [0, { rule: undefined }],
  volume_mount: [1, some("volume")],
  volume_device: [1, { volume: { name: "one", persistent_volume_claim: { claim_name: "one" } } }],
  ...all(
    "init_container.lifecycle init_container.liveness_probe init_container.readiness_probe init_container.startup_probe",
    [0, { restart_policy: "Always" }] as const,
  ),
  localhost_profile: [0, { type: "Localhost" }],
  toleration_seconds: [0, some("effect")],
  match_label_keys: [0, some("label_selector")],
  rolling_update: [0, { type: "RollingUpdate" }],
  backoff_limit_per_index: [0, { completion_mode: "Indexed" }],
  host_process: [2, { host_network: true }],
  non_resource_urls: [0, { api_groups: undefined, resources: undefined }],
  "daemon_set.spec.strategy.rolling_update.max_surge": [0, { max_unavailable: "0" }],
  max_failed_indexes: [0, { completion_mode: "Indexed", completions: 6, backoff_limit_per_index: 1 }],
  ...all("job.spec.selector job_template.spec.selector", [
    0,
    { manual_selector: true, template: { metadata: { labels: { key: "one" } }, spec: SOME } },
  ] as const),
  "metric.container_resource": [0, { type: "ContainerResource" }],
  "metric.external": [0, { type: "External" }],
  "metric.object": [0, { type: "Object" }],
  "metric.pods": [0, { type: "Pods" }],
  average_utilization: [0, { type: "Utilization" }],
  "target.value": [0, { type: "Value" }],
  ...all(
    "allocate_load_balancer_node_ports load_balancer_class load_balancer_ip load_balancer_source_ranges external_traffic_policy",
    [0, { type: "LoadBalancer" }] as const,
  ),
  health_check_node_port: [0, { type: "LoadBalancer", external_traffic_policy: "Local" }],
  node_port: [1, { type: "NodePort" }],
  external_name: [0, { type: "ExternalName" }],
  session_affinity_config: [0, { session_affinity: "ClientIP" }],
  "subject.namespace": [0, { kind: "ServiceAccount" }],
  "parameters.namespace": [0, { scope: "Namespace" }],
  "persistent_volume_source.local": [1, some("node_affinity")],
  "api_service.spec.insecure_skip_tls_verify": [0, some("service")],
  "api_service.spec.ca_bundle": [0, some("service")],
};
