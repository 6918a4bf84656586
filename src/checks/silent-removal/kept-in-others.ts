import { sameAs } from "../../edit/fill-in.ts";
import { NewBlock } from "../../edit/intent.ts";
import { compareValues } from "../../value/compare.ts";
import type { Deletion, Kept } from "./kept.ts";

const AUTOSCALER = ["HorizontalPodAutoscaler"];
const policy = (type: string, value: number): NewBlock => new NewBlock({ type, value, period_seconds: 15 });
const SCALING = {
  scale_down: new NewBlock({ stabilization_window_seconds: 300, select_policy: "Max", policy: policy("Percent", 100) }),
  scale_up: new NewBlock({
    stabilization_window_seconds: 0,
    select_policy: "Max",
    policy: [policy("Pods", 4), policy("Percent", 100)],
  }),
};

const serviceType = ({ pair }: Deletion): string | undefined => {
  const type = pair.head.body.get("spec.type");
  return type.isAbsent ? "ClusterIP" : type.string;
};
const equals =
  (name: string) =>
  ({ base, blocks }: Deletion): boolean =>
    compareValues(base.value, blocks.head.field(name).value) === "same";
const has =
  (path: string) =>
  ({ pair }: Deletion): boolean =>
    !pair.head.body.get(path).isAbsent;

/** A claim's class and a Service's `node_port` stay too, but that is what their owner wants. */
export const KEPT_IN_OTHERS: readonly Kept[] = [
  {
    kinds: ["ClusterRole"],
    path: "rule",
    effect: "Nothing is revoked.",
    otherwise: "Write a narrower rule in its place, or delete the role.",
    isHarmless: has("aggregation_rule"),
  },
  {
    kinds: ["Secret"],
    path: "data",
    since: "2.1",
    effect: "Every value can still be read.",
    otherwise: "`data = {}` erases them for good.",
    // The values may have moved to one of the other arguments.
    isHarmless: ({ blocks: { base, head } }) =>
      ["binary_data", "data_wo", "binary_data_wo"].some(
        (name) => compareValues(base.field(name).value, head.field(name).value) !== "same",
      ),
  },
  {
    kinds: ["Service"],
    path: "spec.external_traffic_policy",
    reset: "Cluster",
    isHarmless: (deletion) => /^(ClusterIP|ExternalName)$/.test(serviceType(deletion) ?? ""),
  },
  {
    kinds: ["Service"],
    path: "spec.internal_traffic_policy",
    reset: "Cluster",
    isHarmless: (deletion) => serviceType(deletion) === "ExternalName",
  },
  {
    kinds: ["Service"],
    path: "spec.port.*.target_port",
    effect: "Traffic still goes there, and not to the Service's own port.",
    reset: ({ blocks }) => sameAs(blocks.head.field("port")),
    isHarmless: (deletion) => equals("port")(deletion) || serviceType(deletion) === "ExternalName",
  },
  {
    kinds: ["Service"],
    path: "spec.cluster_ip",
    effect: "It stays headless.",
    otherwise: "Only a new Service gets a cluster IP, so give it a new name or use `terraform apply -replace`.",
    isHarmless: (deletion) => deletion.base.string !== "None" || serviceType(deletion) !== "ClusterIP",
  },
  {
    kinds: ["Service"],
    path: "spec.session_affinity_config.client_ip.timeout_seconds",
    reset: 10800,
    isHarmless: ({ pair }) => pair.head.body.get("spec.session_affinity").string !== "ClientIP",
  },
  {
    kinds: ["PersistentVolume"],
    path: "spec.node_affinity",
    since: "2.0",
    effect: "Its Pods stay tied to those nodes.",
    otherwise: "Only a new volume can do without it.",
  },
  {
    kinds: ["Ingress"],
    path: "spec.ingress_class_name",
    since: "2.17",
    effect: "That controller goes on serving it.",
    otherwise: "Write the name of the class that it should have.",
    isHarmless: ({ pair }) => pair.head.type === "kubernetes_ingress",
  },
  {
    kinds: AUTOSCALER,
    path: "spec.metric",
    reset: ({ pair }) =>
      pair.head.type.endsWith("_v2")
        ? new NewBlock({
            type: "Resource",
            resource: new NewBlock({
              name: "cpu",
              target: new NewBlock({ type: "Utilization", average_utilization: 80 }),
            }),
          })
        : undefined,
    otherwise: "Write the metric that it should use.",
    isHarmless: ({ pair }) => pair.head.type.endsWith("_v1"),
  },
  {
    kinds: AUTOSCALER,
    path: "spec.behavior",
    reset: ({ base }) =>
      new NewBlock(Object.fromEntries(Object.entries(SCALING).filter(([name]) => !base.field(name).isAbsent))),
  },
  { kinds: AUTOSCALER, path: "spec.behavior.scale_down", reset: SCALING.scale_down },
  { kinds: AUTOSCALER, path: "spec.behavior.scale_up", reset: SCALING.scale_up },
  {
    kinds: AUTOSCALER,
    path: "spec.target_cpu_utilization_percentage",
    reset: 80,
    isHarmless: (deletion) => has("spec.metric")(deletion) || deletion.pair.head.type.includes("_v2"),
  },
  {
    kinds: ["LimitRange"],
    path: "spec.limit.*.default_request",
    reset: ({ blocks: { head } }) => (head.field("default").isAbsent ? undefined : sameAs(head.field("default"))),
    otherwise: "Write the requests that containers should get.",
    isHarmless: (deletion) =>
      equals("default")(deletion) ||
      deletion.blocks.base.field("type").string !== deletion.blocks.head.field("type").string,
  },
];
