import { compareQuantities } from "../kubernetes/quantity.ts";
import { formOf } from "../objects/forms.ts";
import type { Resource } from "../objects/object.ts";
import type { Forced } from "../providers/kubernetes/force-new.ts";
import { compareValues } from "../value/compare.ts";
import type { Slot } from "./alignment.ts";
import type { Pair } from "./change.ts";
import { type Difference, editsAt, recount } from "./differences.ts";
import { slotsAt } from "./slots.ts";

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
      slotsAt(pair, row.path).flatMap((slot) => forcingEdits(head, slot, row).map((edit) => ({ ...edit, row }))),
    );
}

function forcingEdits(resource: Resource, slot: Slot, { only, traits }: Forced): Difference[] {
  if (only === "count") return recount(resource, slot);
  const edits = editsAt(resource, slot, traits);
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
