import { compareQuantities } from "../kubernetes/quantity.ts";
import { formOf } from "../objects/forms.ts";
import { nameOf, namespaceOf } from "../objects/identity.ts";
import { ignoresChanges } from "../objects/lifecycle.ts";
import type { Resource } from "../objects/object.ts";
import { isOfKubernetesProvider, isUnset } from "../objects/object.ts";
import type { Forced } from "../providers/kubernetes/force-new.ts";
import { compareValues } from "../value/compare.ts";
import type { Cursor } from "../value/cursor.ts";
import { identifyingText } from "../value/cursor.ts";
import { textsDiffer } from "../value/texts-differ.ts";
import { firstUnknown } from "../value/unknown.ts";
import type { Unknown } from "../value/value.ts";
import { alignWithSurplus, type Slot } from "./alignment.ts";
import type { Pair } from "./change.ts";
import { changedLeaves, type Difference, editsAt, recount } from "./differences.ts";
import { slotsAt } from "./slots.ts";

/** An edit that makes Terraform replace the object. */
export interface Replacement extends Difference {
  readonly row: Forced;
}

/** Every edit that replaces the object, or may. */
export function replacements(pair: Pair): Replacement[] {
  const { base, head } = pair;
  if (base.form === head.form && !isOfKubernetesProvider(head)) return [...newIdentity(pair), ...forcedNew(pair)];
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

/** `kubectl_manifest` compares the namespace as it is written, and Helm's default is `default`. */
function newIdentity({ base, head }: Pair): Replacement[] {
  const placeIn = (resource: Resource, path: string): Cursor =>
    path === "metadata.name"
      ? nameOf(resource)
      : path === "metadata.namespace"
        ? namespaceOf(resource)
        : resource.body.field(path);
  const textAt = (place: Cursor): string => identifyingText(place) || (head.form === "helm" ? "default" : "");
  // A body of which nothing is known hides all its fields for one reason.
  const rows = formOf(head)
    .replacingFields(head)
    .slice(base.body.unknown || head.body.unknown ? -1 : 0);
  return rows.flatMap((row) => {
    const slot = { base: placeIn(base, row.path), head: placeIn(head, row.path) };
    const [before, after] = [textAt(slot.base), textAt(slot.head)];
    if (before === after || ignoresChanges(head, slot.head)) return [];
    return [{ ...slot, row, doubt: textsDiffer(before, after) ? undefined : (slot.head.unknown ?? slot.base.unknown) }];
  });
}

/** Under `force_new`, any edit of the text, even of a comment. */
function forcedNew({ base, head }: Pair): Replacement[] {
  if (base.form !== "kubectl" || head.form !== "kubectl" || ignoresChanges(head, head.body)) return [];
  const flag = head.arguments.field("force_new");
  if (flag.isAbsent || flag.boolean === false) return [];
  const [before, after] = [base, head].map(({ text, yaml }) => (yaml.documents.length > 0 ? text : yaml.value));
  if (compareValues(before, after) === "same") return [];
  const whole = { base: base.body, head: head.body };
  const [leaf] = changedLeaves(whole);
  const hidden = leaf ? undefined : ((after && firstUnknown(after)) ?? (before && firstUnknown(before)));
  return [{ ...(leaf ?? whole), row: { kinds: [], path: "force_new" }, doubt: flag.unknown ?? hidden }];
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
