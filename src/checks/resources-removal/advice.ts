import { hasShifted, type Slot } from "../../changes/alignment.ts";
import type { Pair } from "../../changes/change.ts";
import { Code, type Intent, NewBlock, set } from "../../edit/intent.ts";
import { isKind, providerAtLeast } from "../../objects/object.ts";
import { gapLeftBy } from "../../objects/positions.ts";
import { listed } from "../../text/markdown.ts";
import type { Cursor } from "../../value/cursor.ts";
import type { Trap } from "../support/check.ts";
import { remedy } from "../support/remedy.ts";
import { conditionalMaps } from "./conditional-maps.ts";
import { emptyInCall } from "./module-call.ts";

export const MAPS = ["limits", "requests"];

export function holdsValues(map: Cursor): boolean {
  return Boolean(map.unknown ?? map.map?.rest) || map.fields().some((it) => !it.isAbsent);
}

export function wayOut(pair: Pair, slot: Slot, kept: readonly Slot[]): Pick<Trap, "message" | "fixes"> {
  const workload = pair.head;
  const resources = slot.head.field("resources");
  const remaining = MAPS.filter((name) => holdsValues(resources.field(name)));
  const maps = listed(kept.map(({ head }) => `\`${head.step} = {}\``));
  const clears = `${maps} ${kept.length > 1 ? "clear" : "clears"} them`;
  const isCurrent = providerAtLeast(workload, "2.16");
  const replacing = `\`terraform apply -replace\`${isKind(workload, "Job") ? ", which runs the Job again" : ""}`;
  if (!providerAtLeast(workload, "2.0")) return { message: `In provider 1 nothing clears them but ${replacing}.` };
  if (isKind(workload, "Pod") && remaining.includes("limits")) {
    return {
      message:
        "A Pod with limits always has requests, and `requests = {}` would replace it on every apply. Write the requests that it should have.",
    };
  }
  if (isKind(workload, "Job", "Pod") && !isCurrent)
    return { message: `Before provider 2.16 empty maps do not clear them either. That takes ${replacing}.` };
  if (isKind(workload, "Job", "Pod", "ReplicationController") && isCurrent) {
    return {
      message: `${clears}, but only by replacing the ${workload.kind}${isKind(workload, "Job") ? ", which then runs again" : ""}.`,
    };
  }
  const isDynamic = resources.entry?.form === "dynamic" && resources.isAbsent;
  const sentences = [
    `${clears}.`,
    isDynamic && "That takes a `resources` block that is always there, with the condition on each map.",
    remaining.includes("limits") && "Its Pods then request as much as their limits.",
    !isCurrent &&
      remaining.length === 0 &&
      "Before provider 2.16 every plan then shows an update, until a later change deletes the emptied block.",
    isKind(workload, "ReplicationController") && "For a ReplicationController the plan shows an update in any case.",
  ];
  const isComputed = kept.some(({ head }) => head.hasKey && head.written !== "null");
  const title = `Clear the ${listed(kept.map(({ head }) => String(head.step)))}`;
  const inCall = kept.map(({ head }) => emptyInCall(pair, head));
  return {
    message: sentences.filter(Boolean).join(" "),
    fixes: isDynamic
      ? conditionalMaps(resources)
      : [
          ...(inCall.every((it) => it !== undefined) ? remedy("empty-in-call", title, inCall) : []),
          ...remedy(isComputed ? "default-to-empty" : "empty-maps", title, emptyMaps(slot, kept)),
        ],
  };
}

function emptyMaps(slot: Slot, kept: readonly Slot[]): Intent[] {
  const [before, resources] = [slot.base.field("resources"), slot.head.field("resources")];
  if (!resources.hasKey || /^\{\s*\}$/.test(resources.written ?? "")) {
    const block = new NewBlock(Object.fromEntries(kept.map(({ head }) => [head.step, {}])));
    return [set(resources, block, { after: hasShifted(slot) ? undefined : gapLeftBy(before, resources) })];
  }
  return kept.map(({ base, head }) =>
    set(head, head.hasKey && head.written !== "null" ? new Code(`coalesce(${head.written}, {})`) : {}, {
      after: gapLeftBy(base, head),
    }),
  );
}
