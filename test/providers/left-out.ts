// What the provider's schemas show and the hand-kept tables leave out, each with the reason.

export const WORKLOADS = ["CronJob", "DaemonSet", "Deployment", "Job", "Pod", "ReplicationController", "StatefulSet"];

const because = (reason, kinds, ...paths) => paths.map((path) => ({ reason, kinds, path }));
const words = (text) => text.trim().split(/\s+/);
const under = (prefix, names) => names.map((name) => `${prefix}.${name}`);

const CLAIM_VOLUME = words("volume_mode volume_name");
const CLAIM = ["storage_class_name", ...CLAIM_VOLUME];
const SOURCES = words(`
  azure_disk.kind rbd.keyring rbd.secret_ref.namespace ceph_fs.secret_ref.namespace flex_volume.secret_ref.namespace
  csi.controller_expand_secret_ref.namespace csi.controller_publish_secret_ref.namespace
  csi.node_publish_secret_ref.namespace csi.node_stage_secret_ref.namespace`);
const CONTROLLER_POD = words(`
  active_deadline_seconds dns_policy host_ipc host_network host_pid node_selector priority_class_name restart_policy
  subdomain termination_grace_period_seconds`);
const OLD_CONTAINER = words(`
  image_pull_policy termination_message_policy
  resources.limits.cpu resources.limits.memory resources.requests.cpu resources.requests.memory`);

/** Optional and computed arguments whose removal needs no finding. Judged from the API, and not run on a cluster. */
export const harmless = (allKinds) => [
  ...because("It is Terraform's own, and is never sent.", allKinds, "id"),
  ...because("The object keeps its name.", allKinds, "metadata.name"),
  ...because(
    "Controllers name what they make from a template themselves.",
    WORKLOADS.filter((kind) => kind !== "Pod" && kind !== "CronJob"),
    "spec.template.metadata.name",
  ),
  ...because(
    "Controllers name what they make from a template themselves.",
    ["CronJob"],
    "spec.job_template.metadata.name",
    "job.template.metadata.name",
  ),
  ...because(
    "Any other value would replace the claim and lose its data.",
    ["PersistentVolumeClaim"],
    ...under("spec", CLAIM),
  ),
  ...because(
    "Any other value would replace the volume.",
    ["PersistentVolume"],
    ...under("spec.persistent_volume_source", SOURCES),
  ),
  ...because(
    "The server chooses them once, and they cannot change.",
    ["Service"],
    "spec.cluster_ips",
    "spec.health_check_node_port",
  ),
];

/** Optional and computed arguments whose old value may stay, or pass to a neighbour, with no finding. */
export const NOT_COVERED = [
  ...because(
    "A claim template keeps the old value, and new claims get it.",
    ["StatefulSet"],
    ...under("spec.volume_claim_template.*", ["metadata.name", ...under("spec", CLAIM_VOLUME)]),
  ),
  ...because(
    "An ephemeral volume may keep the old value, or inherit it from the volume that had its index.",
    WORKLOADS,
    ...under("pod.volume.*.ephemeral.volume_claim_template.spec", CLAIM_VOLUME),
  ),
  ...because("No fixture shows what these volume sources keep.", WORKLOADS, ...under("pod.volume.*", SOURCES)),
  ...because("Only that of an init container has a row.", WORKLOADS, "pod.container.*.restart_policy"),
  ...because("A Service may stay dual-stack.", ["Service"], "spec.ip_families", "spec.ip_family_policy"),
  ...because(
    "Only the beta type has it, and no fixture shows what a path keeps or inherits.",
    ["Ingress"],
    "spec.backend.service_port",
    "spec.rule.*.http.path.*.backend.service_port",
  ),
  ...because(
    "It is computed in this kind alone, and no fixture shows what it keeps.",
    ["ReplicationController"],
    ...under("pod", words("active_deadline_seconds restart_policy")),
  ),
  ...because(
    "Provider 1 also takes the Pod's fields directly in `template`, where no rule looks.",
    ["ReplicationController"],
    ...under("spec.template", [
      ...CONTROLLER_POD,
      ...words("hostname node_name service_account_name"),
      ...under("container.*", OLD_CONTAINER),
      ...under("init_container.*", OLD_CONTAINER),
      ...under("volume.*", SOURCES),
    ]),
  ),
];

/** Unsuffixed types for which type-rename writes no `removed` and `import`. */
export const NOT_HANDED_OVER = {
  kubernetes_certificate_signing_request: "Not covered: no fixture shows that a signing request can be imported.",
};
