import { NewBlock } from "../../edit/intent.ts";
import { possibleAutoscalers } from "../../objects/autoscaled.ts";
import { isDefaultPullPolicy, pullPolicyToWrite } from "../../objects/container.ts";
import type { Resource } from "../../objects/object.ts";
import { api } from "../../objects/view.ts";
import { ROLLING_KINDS, rows } from "../../providers/kubernetes/row.ts";
import { compareValues } from "../../value/compare.ts";
import type { Cursor } from "../../value/cursor.ts";
import { keepValues } from "../support/remedy.ts";
import type { Deletion, Kept } from "./kept.ts";

const kinds = [...ROLLING_KINDS, "Job", "Pod", "ReplicationController"];
const REPLACE = "Nothing clears it but `terraform apply -replace`, which deletes the object first.";
const rollingUpdate = new NewBlock({ type: "RollingUpdate" });

const rolls = ({ blocks: { base, head } }: Deletion): boolean =>
  [base, head].every((strategy) => (strategy.field("type").string ?? "RollingUpdate") === "RollingUpdate");
const wasRolling = ({ base }: Deletion): boolean =>
  base.field("type").isAbsent || base.field("type").string === "RollingUpdate";

/** These are computed in a ReplicationController alone. */
const CONTROLLER_POD = `dns_policy host_aliases host_ipc host_network host_pid node_selector priority_class_name
  runtime_class_name security_context subdomain termination_grace_period_seconds`.split(/\s+/);
const isDefault = ({ base }: Deletion): boolean => /^(false|0|ClusterFirst)$/.test(base.string ?? "");

const whenScaled = (set: Resource): Cursor => api(set).get("spec.persistentVolumeClaimRetentionPolicy.whenScaled");

/** A row for a block stands before those for what is in it. */
export const KEPT_IN_WORKLOADS: readonly Kept[] = [
  { kinds, path: "pod.service_account_name", reset: "default", effect: "Its Pods keep that account's permissions." },
  { kinds, path: "pod.scheduler_name", reset: "default-scheduler" },
  {
    kinds,
    path: "pod.image_pull_secrets",
    otherwise: '`name = ""` in the block drops the name, but leaves an empty entry behind.',
  },
  { kinds, path: "pod.node_name", effect: "Its Pods stay tied to that node.", otherwise: REPLACE },
  ...rows({ kinds, otherwise: REPLACE }, "pod.hostname", "pod.readiness_gate"),
  {
    kinds,
    path: "pod.volume",
    before: "2.19",
    otherwise: "From provider 2.19 the last volume can be removed.",
  },
  {
    kinds,
    path: "containers.*.image_pull_policy",
    reset: ({ blocks }) => pullPolicyToWrite(blocks.head),
    premises: ({ blocks }) => keepValues(blocks.head.field("image")),
    otherwise: "Write the policy that it should have.",
    isHarmless: ({ base, blocks }) => isDefaultPullPolicy(base, blocks.head),
  },
  { kinds, path: "containers.*.termination_message_policy", reset: "File" },
  {
    kinds,
    path: "pod.init_container.*.restart_policy",
    effect: "The container stays a sidecar, even under a new name.",
    otherwise: REPLACE,
  },
  {
    kinds: ["Deployment", "StatefulSet"],
    path: "spec.replicas",
    since: "2.0",
    reset: ({ pair }) => ([pair.base, pair.head].some((it) => whenScaled(it).string === "Delete") ? undefined : 1),
    premises: ({ pair, root }) => [
      ...keepValues(whenScaled(pair.head)),
      ...possibleAutoscalers(pair.head, root).map((it) => ({ keepsPresence: it })),
    ],
    otherwise: '`replicas = 1` brings back the default, but `when_scaled = "Delete"` then deletes the other claims.',
    isHarmless: ({ base, pair, root }) =>
      base.number === 1 || possibleAutoscalers(pair.head, root).some((it) => !it.dormant),
  },
  { kinds: ["Deployment"], path: "spec.strategy", reset: rollingUpdate, isHarmless: wasRolling },
  {
    kinds: ["Deployment"],
    path: "spec.strategy.rolling_update",
    reset: new NewBlock({ max_surge: "25%", max_unavailable: "25%" }),
    isHarmless: (deletion) => !rolls(deletion),
  },
  { kinds: ["DaemonSet"], path: "spec.strategy", reset: rollingUpdate, isHarmless: wasRolling },
  {
    kinds: ["DaemonSet"],
    path: "spec.strategy.rolling_update",
    reset: new NewBlock({ max_unavailable: 1 }),
    isHarmless: (deletion) => !rolls(deletion),
  },
  {
    kinds: ["StatefulSet"],
    path: "spec.persistent_volume_claim_retention_policy",
    reset: new NewBlock({ when_deleted: "Retain", when_scaled: "Retain" }),
    effect: "Its claims are still deleted with their data.",
  },
  { kinds: ["StatefulSet"], path: "spec.pod_management_policy", reset: "OrderedReady" },
  {
    kinds: ["StatefulSet"],
    path: "spec.revision_history_limit",
    reset: 10,
    isHarmless: ({ base }) => base.number === 0,
  },
  {
    kinds: ["StatefulSet"],
    path: "spec.volume_claim_template.*.spec.storage_class_name",
    effect: "New claims still get that class.",
    otherwise: "Another class, or `terraform apply -replace`, replaces the StatefulSet.",
  },
  {
    kinds,
    path: "pod.volume.*.ephemeral.volume_claim_template.spec.storage_class_name",
    effect: "New Pods still get volumes of that class.",
    otherwise: "Another class, or `terraform apply -replace`, replaces the object.",
    isHarmless: ({ blocks }) => blocks.head.isAbsent,
  },
  ...rows(
    {
      kinds: ["ReplicationController"],
      since: "2.0",
      otherwise: "Any other value replaces it.",
      isHarmless: isDefault,
    },
    ...CONTROLLER_POD.map((name) => `pod.${name}`),
  ),
  { kinds: ["CronJob", "Job"], path: "job.completion_mode", reset: "NonIndexed" },
  {
    kinds: ["Job"],
    path: "metadata.labels",
    otherwise: "`labels = {}` removes them, but if its template has labels, every later plan then shows an update.",
    // A Job without labels gets those of its template.
    isHarmless: ({ base, pair }) =>
      compareValues(base.value, pair.head.body.get("spec.template.metadata.labels").value) === "same",
  },
];
