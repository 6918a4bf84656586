import { type Row, rows } from "./row.ts";

/** A field that the plan updates in place, and that the provider then leaves out of its request. */
export interface Unsent extends Row {
  /** The way that works. */
  readonly route: string;
}

const CLAIM_TEMPLATE = "spec.volume_claim_template.*";
const RECREATE = "Only a new StatefulSet gets the new template, and `ignore_changes` merely hides the difference.";
const NEW_JOB = { kinds: ["Job"], route: "Give the Job a new name, which replaces it and runs it again." };
const NEW_POD = {
  kinds: ["Job", "Pod"],
  since: "2.0",
  route: "Give it a new name, which replaces it and starts it again.",
};

/** An edit that replaces the object is ruled out first, so a row may span fields that do. */
export const UNSENT_FIELDS: readonly Unsent[] = [
  {
    kinds: ["StatefulSet"],
    path: `${CLAIM_TEMPLATE}.spec.resources.requests`,
    route: `To grow the volumes, resize each claim itself. ${RECREATE}`,
  },
  ...rows(
    { kinds: ["StatefulSet"], route: RECREATE },
    `${CLAIM_TEMPLATE}.metadata.labels`,
    `${CLAIM_TEMPLATE}.metadata.annotations`,
  ),
  {
    kinds: ["StorageClass"],
    path: "reclaim_policy",
    route:
      "Give the class a new name, which replaces it. Volumes that exist keep their own policy, so patch each of them.",
  },
  {
    kinds: ["StorageClass"],
    path: "allowed_topologies",
    route: "Give the class a new name, which replaces it.",
  },
  ...rows(
    {
      kinds: ["PersistentVolume"],
      route: "A volume's source cannot change. Add a second volume, and move its claim there.",
    },
    "spec.persistent_volume_source.csi.volume_attributes",
    "spec.persistent_volume_source.ceph_fs.monitors",
  ),
  ...rows(
    NEW_JOB,
    "spec.ttl_seconds_after_finished",
    "spec.max_failed_indexes",
    "pod.active_deadline_seconds",
    "spec.template.metadata.labels",
    "spec.template.metadata.annotations",
  ),
  ...rows(
    NEW_POD,
    "pod.volume",
    "pod.affinity",
    "pod.dns_config",
    "pod.os",
    "pod.security_context.windows_options",
    "pod.topology_spread_constraint",
    "containers.*.env.*.value_from.resource_field_ref.divisor",
    "containers.*.lifecycle",
    "containers.*.volume_device",
    "containers.*.volume_mount",
    "containers.*.liveness_probe",
    "containers.*.readiness_probe",
    "containers.*.startup_probe",
  ),
  { ...NEW_POD, path: "containers.*.resources", before: "2.16" },
];
