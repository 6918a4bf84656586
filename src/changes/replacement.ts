import { compareQuantities } from "../kubernetes/quantity.ts";
import { formOf } from "../objects/forms.ts";
import type { Resource } from "../objects/object.ts";
import type { Forced } from "../providers/kubernetes/force-new.ts";
import { compareValues } from "../value/compare.ts";
import type { Cursor } from "../value/cursor.ts";
import type { Unknown } from "../value/value.ts";
import { alignWithSurplus, type Slot } from "./alignment.ts";
import type { Pair } from "./change.ts";
import { type Difference, editsAt, recount } from "./differences.ts";
import { isUnset, slotsAt } from "./slots.ts";

/** An edit that makes Terraform replace the object. */
export interface Replacement extends Difference {
  readonly row: Forced;
}

/** Every edit that replaces the object, or may. */
export function replacements(pair: Pair): Replacement[] {
  const { base, head } = pair;
  if (base.form !== head.form || compareValues(base.body.value, head.body.value) === "same") return [];
  return formOf(head)
    .replacingFields(head)
    .filter(({ ifImmutable }) => !ifImmutable || base.body.field("immutable").boolean)
    .flatMap((row) =>
      slotsAt(pair, row.path, alignWithSurplus)
        .filter((slot) => !isMirrored(base, slot, row))
        .flatMap((slot) =>
          forcingEdits(head, slot, row).map((edit) => ({ ...edit, doubt: edit.doubt ?? presenceDoubt(slot), row })),
        ),
    );
}

function isMirrored(base: Resource, slot: Slot, { mirrors }: Forced): boolean {
  if (!mirrors || !isUnset(slot.base) || slot.head.items().length !== 1) return false;
  return compareValues(base.body.get(mirrors).value, slot.head.item(0).value) === "same";
}

/** What decides whether a block exists that holds the place on one side only. */
function presenceDoubt({ base, head }: Slot): Unknown | undefined {
  const doubtsOf = ({ lineage }: Cursor): Unknown[] =>
    lineage.slice(1).flatMap(({ value }) => (value?.kind === "map" ? (value.repeatedBy ?? []) : []));
  const [before, after] = [doubtsOf(base), doubtsOf(head)];
  const onlyIn = (own: Unknown[], others: Unknown[]): Unknown | undefined =>
    own.find(({ text }) => !others.some((it) => it.text === text));
  return onlyIn(after, before) ?? onlyIn(before, after);
}

function forcingEdits(resource: Resource, slot: Slot, { only, except = [], traits }: Forced): Difference[] {
  if (only === "count") return recount(resource, slot);
  const edits = editsAt(resource, slot, traits).filter(
    ({ head }) => !head.path.slice(slot.head.path.length).some((step) => except.includes(String(step))),
  );
  if (only !== "shrink") return edits;
  return edits.flatMap((edit) => {
    const doubt = edit.head.unknown ?? edit.base.unknown;
    return doubt || compareQuantities(edit.head.string ?? "", edit.base.string ?? "") === -1 ? { ...edit, doubt } : [];
  });
}

/** Whether writing another value at a row's path would replace the object. */
export function forcesNew(resource: Resource, path: string): boolean {
  return formOf(resource)
    .replacingFields(resource)
    .some((row) => row.path === path && (!row.ifImmutable || resource.body.field("immutable").boolean));
}
