const names = (text: string): string[] =>
  text
    .trim()
    .split(/\s+/)
    .map((it) => `kubernetes_${it}`);

const RESOURCES = new Set(
  names(`
  api_service certificate_signing_request cluster_role cluster_role_binding config_map cron_job csi_driver daemonset
  default_service_account deployment endpoints horizontal_pod_autoscaler ingress ingress_class job limit_range
  mutating_webhook_configuration namespace network_policy persistent_volume persistent_volume_claim pod
  pod_disruption_budget priority_class replication_controller resource_quota role role_binding secret service
  service_account stateful_set storage_class validating_webhook_configuration`),
);

const DATA_SOURCES = new Set(
  names("config_map ingress namespace persistent_volume_claim pod secret service service_account storage_class"),
);

/** The types that provider 3 warns about. */
export const DEPRECATED_TYPES: Readonly<Record<"resource" | "data", ReadonlySet<string>>> = {
  resource: RESOURCES,
  data: DATA_SOURCES,
};

/** An autoscaler with metrics or a behaviour goes to `_v2` instead. */
export function suffixed(type: string): string {
  return `${type.replace("daemonset", "daemon_set")}_v1`;
}
