import { stepsOf } from "../hcl/query.ts";
import { FORCE_NEW, type Forced, IDENTITY } from "../provider/force-new.ts";
import { compareValues } from "../value/compare.ts";
import type { Cursor } from "../value/cursor.ts";
import type { Slot } from "./alignment.ts";
import { type Edit, editsAt, recount, surest } from "./edits.ts";
import { type Pair, rowsFor, slotsAt } from "./fields.ts";
import { lifecycleArgument } from "./lifecycle.ts";
import { nameOf, type Resource } from "./object.ts";
import type { Change } from "./pairing.ts";
import { compareQuantities } from "./quantity.ts";

const MANIFEST_IDENTITY: readonly Forced[] = [
  { kinds: [], path: "apiVersion" },
  { kinds: [], path: "kind" },
  ...IDENTITY.slice(0, 2),
];

/** An edit that makes Terraform replace the object. */
export interface Replacement extends Edit {
  readonly row: Forced;
}

function forcedFields(resource: Resource): readonly Forced[] {
  return resource.form === "manifest" ? MANIFEST_IDENTITY : [...IDENTITY, ...rowsFor(FORCE_NEW, resource)];
}

/** Every edit that replaces the object, or may. */
export function replacements(pair: Pair): Replacement[] {
  const { base, head } = pair;
  if (compareValues(base.body.value, head.body.value) === "same") return [];
  return forcedFields(head)
    .filter(({ ifImmutable }) => !ifImmutable || base.body.field("immutable").boolean)
    .flatMap((row) =>
      slotsAt(pair, row.path).flatMap((slot) => forcingEdits(head, slot, row).map((edit) => ({ ...edit, row }))),
    );
}

function forcingEdits(resource: Resource, slot: Slot, { only, traits }: Forced): Edit[] {
  if (only === "count") return recount(resource, slot);
  const edits = editsAt(resource, slot, traits);
  if (only !== "shrink") return edits;
  return edits.flatMap((edit) => {
    const doubt = edit.head.unknown ?? edit.base.unknown;
    return doubt || compareQuantities(edit.head.string ?? "", edit.base.string ?? "") === -1 ? { ...edit, doubt } : [];
  });
}

/** The first place in the head whose edit certainly makes Terraform replace the object. */
export function replacementCause(base: Resource, head: Resource): Cursor | undefined {
  return replacements({ base, head }).find(({ doubt }) => !doubt)?.head;
}

/** Whether writing another value at a row's path would replace the object. */
export function forcesNew(resource: Resource, path: string): boolean {
  return forcedFields(resource).some(
    (row) => row.path === path && (!row.ifImmutable || resource.body.field("immutable").boolean),
  );
}

/** The two sides of a typed resource that is edited while its object lives on, if need be through an import. */
export function editedPair(change: Change): Pair | undefined {
  if (change.action === "delete" || (change.action === "readdress" && !change.released)) return undefined;
  const { base, head } = change;
  const isTyped = base.form === "typed" && head.form === "typed";
  return isTyped && compareValues(base.body.value, head.body.value) !== "same" ? { base, head } : undefined;
}

/** Whether the object stays: `true`, `false`, or the edit that leaves it open. */
export function survives(pair: Pair): boolean | Edit {
  if (hasTrigger(pair) || /\b(timestamp|uuid)\(/.test(nameOf(pair.head).written ?? "")) return false;
  const replacement = surest(replacements(pair));
  return replacement ? replacement.doubt !== undefined && replacement : true;
}

/** Creating the resource that `replace_triggered_by` names triggers nothing. */
function hasTrigger({ base, head }: Pair): boolean {
  const triggers = lifecycleArgument(head, "replace_triggered_by");
  return (triggers?.kind === "tuple" ? triggers.items : []).some((trigger) =>
    base.module.module.resources.has(stepsOf(trigger)?.slice(0, 2).join(".") ?? ""),
  );
}
