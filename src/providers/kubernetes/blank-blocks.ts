// The plugin SDK hands the provider `nil` for a block with nothing in it. Rows are ends of paths, which start at the kind.

const words = (text: string): string[] => text.trim().split(/\s+/);

const REQUIRED = "required_during_scheduling_ignored_during_execution";

/** The provider panics on it. */
export const CRASHES_WHEN_BLANK: readonly string[] = words(`
  env_from http_header dns_config.option image_pull_secrets spec.volume config_map.items secret.items
  volume_device sysctl sources.downward_api.items
  node_selector_term.match_expressions preference.match_expressions match_fields pod_affinity_term
  ResourceQuota.spec scope_selector LimitRange.spec.limit EndpointSlice.endpoint
  external.metric object.metric pods.metric container_resource
  metric.resource external.target object.target pods.target resource.target container_resource.target`);

/** As the first of its list, it makes the provider send none of the list. */
export const ENDS_ITS_LIST: readonly string[] = words(`
  Ingress.spec.rule readiness_gate pod_affinity.${REQUIRED} pod_anti_affinity.${REQUIRED}
  selector.match_expressions label_selector.match_expressions namespace_selector.match_expressions
  pod_selector.match_expressions object_selector.match_expressions cluster_role_selectors.match_expressions`);

/** The provider panics on it unless it is the first of its list. */
export const CRASHES_WHEN_LATER: readonly string[] = [
  ...ENDS_ITS_LIST,
  "match_label_expressions",
  "pod_failure_policy.rule",
];

/** It is not read back from the server, so each plan adds it again. */
export const LOST_WHEN_BLANK: readonly string[] = words(`
  affinity affinity.node_affinity pod_affinity pod_anti_affinity dns_config spec.security_context
  ephemeral.volume_claim_template.metadata sources.config_map sources.secret sources.downward_api
  webhook.namespace_selector webhook.object_selector ServiceAccount.secret container.env init_container.env sources
  LimitRange.spec endpoint.condition`);
