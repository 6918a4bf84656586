import { compareQuantities } from "../kubernetes/quantity.ts";
import { ignoresChanges } from "../objects/lifecycle.ts";
import type { Resource } from "../objects/object.ts";
import { isUnset } from "../objects/object.ts";
import { type Traits, traitsAt } from "../providers/kubernetes/traits.ts";
import { compareValues } from "../value/compare.ts";
import type { Cursor, Step } from "../value/cursor.ts";
import { identifyingText, stepInto } from "../value/cursor.ts";
import { textsDiffer } from "../value/texts-differ.ts";
import { firstUnknown, signature, unknown } from "../value/unknown.ts";
import type { Unknown } from "../value/value.ts";
import type { Slot } from "./alignment.ts";
import { fieldOf } from "./slots.ts";

/** A place that the plan shows as changed or, with `doubt`, may show. */
export interface Difference extends Slot {
  readonly doubt?: Unknown | undefined;
}

/** The innermost edits at a place, as the provider sees them: with its defaults, sets and computed fields. */
export function editsAt(resource: Resource, slot: Slot, traits?: Traits): Difference[] {
  const edits = differences(resource, slot, traits ?? traitsOf(resource, slot));
  return edits.filter(({ head }) => !ignoresChanges(resource, head));
}

/** The edits that `ignore_changes` keeps out of the plan. */
export function ignoredEdits(resource: Resource, slot: Slot): Difference[] {
  return differences(resource, slot, {}).filter(({ head }) => ignoresChanges(resource, head));
}

/** The first certain edit, or else the first possible one. */
export function surest<T extends Pick<Difference, "doubt">>(edits: readonly T[]): T | undefined {
  return edits.find(({ doubt }) => !doubt) ?? edits[0];
}

/** An edit if the number of blocks changes. */
export function recount(resource: Resource, slot: Slot): Difference[] {
  const doubt = repetitionDoubt(slot);
  const differs = doubt || slot.base.items().length !== slot.head.items().length;
  return differs && !ignoresChanges(resource, slot.head) ? [{ ...slot, doubt }] : [];
}

function repetitionDoubt({ base, head }: Slot): Unknown | undefined {
  if (compareValues(base.value, head.value) === "same") return undefined;
  const [before = [], after = []] = [base, head].map((list) =>
    [list.unknown, ...list.items().map((item) => item.map?.repeatedBy)].filter((it) => it !== undefined),
  );
  const textOf = (doubts: readonly Unknown[]): string => doubts.map(({ text }) => text).join();
  return textOf(before) === textOf(after) ? undefined : (after[0] ?? before[0]);
}

function traitsOf({ type, providerVersion }: Resource, { head }: Slot): Traits {
  return traitsAt(type, providerVersion, head.path);
}

function differences(resource: Resource, slot: Slot, traits: Traits, isMapValue = false): Difference[] {
  const { base, head } = slot;
  if (compareValues(base.value, head.value) === "same" || (traits.computed && isUnset(head))) return [];
  if (traits.computed && traits.fallback === undefined && isUnset(base) && head.value) {
    const live = unknown("live", `only the cluster knows the present ${head.step}`, head.value.at);
    const first = head.items()[0] ?? head;
    const isNew = traits.neverAssigned !== undefined && first.string === traits.neverAssigned;
    return [{ ...slot, doubt: isNew ? undefined : live }];
  }
  const kinds = [base.value?.kind, head.value?.kind];
  if (!kinds.includes("list") && !kinds.includes("map")) return scalarDifference(slot, traits, isMapValue);
  const doubt = base.unknown ?? head.unknown;
  if (doubt) return [{ ...slot, doubt }];
  return kinds.includes("list") ? listDifferences(resource, slot, traits) : mapDifferences(resource, slot, traits);
}

function scalarDifference(slot: Slot, { fallback, quantity }: Traits, isMapValue: boolean): Difference[] {
  const [before = "", after = ""] = [slot.base, slot.head].map((place) => {
    const text = identifyingText(place) || fallback;
    return text === "false" && !isMapValue ? "" : text;
  });
  if (before === after || (quantity && compareQuantities(before, after) === 0)) return [];
  return [{ ...slot, doubt: textsDiffer(before, after) ? undefined : (slot.head.unknown ?? slot.base.unknown) }];
}

function listDifferences(resource: Resource, slot: Slot, traits: Traits): Difference[] {
  const { base, head } = slot;
  const doubt = repetitionDoubt(slot);
  if (doubt) return [{ ...slot, doubt }];
  if (traits.unordered) {
    const members = (list: Cursor): string =>
      [...new Set(list.items().map((it) => it.string ?? (it.value && signature(it.value))))].sort().join("\n");
    const hidden = (head.value && firstUnknown(head.value)) ?? (base.value && firstUnknown(base.value));
    return members(base) === members(head) ? [] : [{ ...slot, doubt: hidden }];
  }
  const length = Math.max(base.items().length, head.items().length);
  return Array.from({ length }, (_, index) =>
    differences(resource, { base: base.item(index), head: head.item(index) }, {}, true),
  ).flat();
}

function mapDifferences(resource: Resource, slot: Slot, { quantity = false }: Traits): Difference[] {
  const [before, after] = [slot.base.map, slot.head.map];
  const isBlock = (after ?? before)?.style === "hcl-body";
  const names = new Set([...(after?.fields.keys() ?? []), ...(before?.fields.keys() ?? [])]);
  const edits = [...names]
    .map((name) => fieldOf(slot, name))
    .flatMap((field) => differences(resource, field, isBlock ? traitsOf(resource, field) : { quantity }, !isBlock));
  return before?.rest?.text === after?.rest?.text ? edits : [...edits, { ...slot, doubt: after?.rest ?? before?.rest }];
}

/** The innermost places of a document that certainly differ. */
export function changedLeaves(slot: Slot): Slot[] {
  const { base, head } = slot;
  if (compareValues(base.value, head.value) !== "different") return [];
  const members = head.value?.kind === "scalar" ? [] : head.select("*");
  if (members.length === 0) return [slot];
  return members.flatMap((it) => changedLeaves({ base: stepInto(base, it.step as Step), head: it }));
}
