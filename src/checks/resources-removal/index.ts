import { alignByIndex, hasShifted, type Slot } from "../../changes/alignment.ts";
import type { Pair } from "../../changes/change.ts";
import { neverApplied } from "../../changes/slots.ts";
import { ignoresChanges } from "../../objects/lifecycle.ts";
import type { TypedResource } from "../../objects/object.ts";
import { providerAtLeast } from "../../objects/object.ts";
import { siteOf, siteOfDeletion } from "../../objects/positions.ts";
import { containerLists } from "../../objects/workload.ts";
import { providerSource } from "../../providers/kubernetes/evidence.ts";
import { code, listed } from "../../text/markdown.ts";
import { compareValues } from "../../value/compare.ts";
import type { Cursor } from "../../value/cursor.ts";
import { blockedAt, type Check, type Outcome } from "../support/check.ts";
import { whileItStays } from "../support/in-place.ts";
import { shown } from "../support/wording.ts";
import { holdsValues, MAPS, wayOut } from "./advice.ts";

export const resourcesRemoval: Check<TypedResource> = {
  id: "resources-removal",
  severity: "warning",
  summary: "Removed limits or requests that stay live, or that pass to another container",
  forms: ["typed"],
  evidence: [providerSource("kubernetes/schema_container.go")],
  proofs: ["conditional-maps", "default-to-empty", "empty-in-call", "empty-maps"],

  compare: (change) => whileItStays(change, compareContainers),
};

function* compareContainers({ base, head }: Pair): Generator<Outcome> {
  const before = containerLists(base);
  for (const [index, containers] of containerLists(head).entries()) {
    const old = before[index] as Cursor;
    const { slots, doubt } = alignByIndex(old, containers);
    for (const slot of slots) yield* compareContainer({ base, head }, slot);
    if (compareValues(old.value, containers.value) !== "same") yield* blockedAt(containers, doubt);
  }
}

function* compareContainer(pair: Pair, slot: Slot): Generator<Outcome> {
  const workload = pair.head;
  const [before, after] = [slot.base.field("resources"), slot.head.field("resources")];
  const held = MAPS.map((name) => ({ base: before.field(name), head: after.field(name) })).filter(
    ({ base, head }) => holdsValues(base) && !neverApplied(base) && !ignoresChanges(workload, head),
  );
  const kept = held.filter((it) => it.head.isAbsent || (!providerAtLeast(workload, "2.0") && losesKey(it)));
  const [first] = kept;
  if (!first) {
    const repetition = after.map?.repeatedBy?.text === before.map?.repeatedBy?.text ? undefined : after.map?.repeatedBy;
    for (const { base, head } of held)
      if (repetition || compareValues(base.value, head.value) !== "same")
        yield* blockedAt(head, head.unknown ?? repetition);
    return;
  }
  const name = shown(slot.head.field("name"));
  const values = listed(kept.map(({ base }) => describe(base)));
  const { message, fixes = [] } = wayOut(pair, slot, kept);
  const place = after.isAbsent ? after : first.head;
  const common = { place, assumed: first.head.assumed ?? first.base.assumed, fixes };
  if (hasShifted(slot)) {
    const other = shown(slot.base.field("name"));
    return yield {
      ...common,
      problem: "inherited",
      at: siteOf(workload, slot.head.field("name")),
      title: "A container inherits its neighbour's `resources`",
      message: `The provider matches containers by position, and fills in what one does not set. Container ${name} takes the place of ${other}, so it gets that container's ${values}, and the plan does not show it as a change. ${message}`,
    };
  }
  const removed = after.isAbsent || kept.length > 1 ? "resources" : first.head.step;
  yield {
    ...common,
    problem: "kept",
    at: siteOfDeletion(workload, first.base, first.head),
    title: `Removing \`${removed}\` changes nothing in the cluster`,
    message: `The provider reads what is missing as "keep what is there". Container ${name} keeps its ${values}, and \`terraform plan\` shows no change for them. ${message}`,
  };
}

/** In provider 1 each key is computed by itself. */
function losesKey({ base, head }: Slot): boolean {
  return base.fields().some((it) => !it.isAbsent && head.field(String(it.step)).isAbsent);
}

function describe(map: Cursor): string {
  const values = map.fields().filter((it) => !it.isAbsent);
  const pairs = values.map((it) => `${it.step} ${it.string ?? it.written ?? "…"}`);
  return `${map.step} (${pairs.length > 0 ? code(pairs.join(", ")) : shown(map)})`;
}
