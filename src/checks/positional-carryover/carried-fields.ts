import { hasShifted, holdsAnother, portKey, type Slot } from "../../changes/alignment.ts";
import type { Pair } from "../../changes/change.ts";
import { sameAs } from "../../edit/fill-in.ts";
import type { NewValue } from "../../edit/intent.ts";
import { isDefaultPullPolicy, pullPolicyToWrite } from "../../objects/container.ts";
import { isUnset } from "../../objects/object.ts";
import { ROLLING_KINDS, type Row } from "../../providers/kubernetes/row.ts";
import type { Severity } from "../../report.ts";
import { compareValues } from "../../value/compare.ts";
import type { Cursor } from "../../value/cursor.ts";
import type { Premise } from "../support/remedy.ts";
import { keepValues } from "../support/remedy.ts";

/** A computed field of a repeated block. The block that lands on an index gets the value that was there. */
export interface Carried extends Row {
  /** Such as "Port", and the field that tells one block from another. */
  readonly noun: string;
  readonly key: string;
  /** The place in the base that gives the value, when inheriting it does harm. It is absent if the server chose it. */
  inherited(blocks: Slot, field: Slot, pair: Pair): Cursor | undefined;
  readonly effect?: string;
  readonly severity?: Severity;
  /** What the head's block would have got by itself. */
  readonly own?: (block: Cursor) => NewValue | undefined;
  /** What that value rests on. */
  readonly premises?: (block: Cursor) => Premise[];
  /** The way out, where there is no value to suggest. */
  readonly otherwise?: string;
}

const serviceType = ({ body }: Pair["head"]): string => body.get("spec.type").string ?? "";
const written = (blocks: Slot, { base }: Slot): Cursor | undefined =>
  hasShifted(blocks) && !isUnset(base) ? base : undefined;
const CONTAINER = { kinds: ROLLING_KINDS, noun: "Container", key: "name" };

export const CARRIED_FIELDS: readonly Carried[] = [
  {
    kinds: ["Service"],
    path: "spec.port.*.target_port",
    noun: "Port",
    key: "port",
    inherited(blocks, { base }, pair) {
      const target = isUnset(base) ? blocks.base.field("port") : base;
      const isRight = compareValues(target.value, blocks.head.field("port").value) === "same";
      const isRouted = [pair.base, pair.head].every((it) => serviceType(it) !== "ExternalName");
      return holdsAnother(blocks) && !isRight && isRouted ? target : undefined;
    },
    effect: "Its traffic goes to that port of the Pods.",
    own: (block) => sameAs(block.field("port")),
  },
  {
    kinds: ["Service"],
    path: "spec.port.*.node_port",
    noun: "Port",
    key: "port",
    inherited(blocks, { base }, pair) {
      // A load balancer follows the node ports that the server chose.
      const exposed = isUnset(base) ? /^NodePort$/ : /^(NodePort|LoadBalancer)$/;
      const isExposed = [pair.base, pair.head].every((it) => exposed.test(serviceType(it)));
      return isExposed && hasShifted(blocks, portKey) ? base : undefined;
    },
    effect: "Whoever calls that node port reaches this port instead.",
    otherwise: "Write each port's present `node_port`, or keep the blocks in their places and add new ones at the end.",
  },
  {
    ...CONTAINER,
    path: "containers.*.image_pull_policy",
    inherited: (blocks, field) => (isDefaultPullPolicy(field.base, blocks.head) ? undefined : written(blocks, field)),
    own: pullPolicyToWrite,
    premises: (block) => keepValues(block.field("image")),
    otherwise: "Write the policy that it should have.",
  },
  {
    ...CONTAINER,
    path: "containers.*.termination_message_policy",
    inherited: (blocks, field) => (field.base.string === "File" ? undefined : written(blocks, field)),
    own: () => "File",
  },
  {
    ...CONTAINER,
    path: "pod.init_container.*.restart_policy",
    inherited: written,
    effect: "It becomes a sidecar: it is restarted whenever it ends, and nothing waits for it to finish.",
    otherwise:
      "No value undoes that. Keep the sidecar in its place and put this one after it, which changes the order in which they start.",
  },
  {
    kinds: ["RoleBinding", "ClusterRoleBinding"],
    path: "subject.*.api_group",
    noun: "Subject",
    key: "name",
    inherited: ({ base, head }, field) =>
      /^(User|Group)$/.test(base.field("kind").string ?? "") && head.field("kind").string === "ServiceAccount"
        ? field.base
        : undefined,
    severity: "error",
    effect: "A ServiceAccount may not have one, so the apply fails and every old subject keeps its access.",
    otherwise: '`api_group = ""` does not help. Give the binding a new name, which replaces it.',
  },
];
