import type { Resource } from "../objects/object.ts";
import { containerLists, jobSpec, podSpec } from "../objects/workload.ts";
import type { Cursor } from "../value/cursor.ts";
import { alignByIndex, type Slot } from "./alignment.ts";
import type { Pair } from "./change.ts";

function startsOf(resource: Resource, name: string): Cursor[] {
  if (name === "containers") return containerLists(resource);
  if (name !== "pod" && name !== "job") return [resource.body.field(name)];
  const spec = name === "pod" ? podSpec(resource) : jobSpec(resource);
  return spec ? [spec] : [];
}

/** The places that a row's path names. Of a list, by default only the indexes that both sides certainly have. */
export function slotsAt({ base, head }: Pair, path: string, align: typeof alignByIndex = alignByIndex): Slot[] {
  const [first = "", ...names] = path.split(".");
  const before = startsOf(base, first);
  return names.reduce<Slot[]>(
    (slots, name) =>
      slots.flatMap((slot) => (name === "*" ? align(slot.base, slot.head).slots : [fieldOf(slot, name)])),
    startsOf(head, first).map((place, index) => ({ base: before[index] as Cursor, head: place })),
  );
}

export function fieldOf({ base, head }: Slot, name: string): Slot {
  return { base: base.field(name), head: head.field(name) };
}

/** The two blocks that hold a field. */
export function blocksAround({ base, head }: Slot): Slot {
  return { base: base.parent ?? base, head: head.parent ?? head };
}

/** Whether Terraform would stop with an error here, so that no cluster can have got a value from it. */
export function neverApplied(place: Cursor): boolean {
  const blocks = [...place.lineage.map((it) => it.value), ...(place.items().length === 1 ? [place.item(0).value] : [])];
  return blocks.some((it) => it?.kind === "map" && it.repeatedBy?.failed);
}
