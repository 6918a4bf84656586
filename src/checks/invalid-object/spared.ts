import type { Change } from "../../changes/change.ts";
import { slotsAt } from "../../changes/slots.ts";
import type { Content, Sender } from "../../kubernetes/field.ts";
import { Field } from "../../kubernetes/field.ts";
import { refusalsOf } from "../../kubernetes/validation/index.ts";
import { ignoresChanges } from "../../objects/lifecycle.ts";
import type { KubeObject, Resource, TypedResource } from "../../objects/object.ts";
import { rowsFor } from "../../providers/kubernetes/row.ts";
import { traitsAt } from "../../providers/kubernetes/traits.ts";
import { UNSENT_FIELDS } from "../../providers/kubernetes/unsent-fields.ts";
import type { Cursor } from "../../value/cursor.ts";
import { stepInto } from "../../value/cursor.ts";

/** Whether an update leaves the live value in the field, whatever is written. */
export function staysAsItIs(resource: Resource, field: Field, change: Change | undefined): boolean {
  const { place } = field;
  if (ignoresChanges(resource, place)) return true;
  if (resource.form === "manifest") return change !== undefined && isSparedByUpdate(field, change.base);
  if (resource.form !== "typed" || change?.base.form !== "typed") return false;
  return isKept(resource, change.base, place) || isUnsent(resource, change.base, place);
}

function isKept({ type, providerVersion }: TypedResource, base: TypedResource, place: Cursor): boolean {
  const isKeptHere = ({ path, isAbsent }: Cursor): boolean =>
    isAbsent && traitsAt(type, providerVersion, path).computed === true && !path.reduce(stepInto, base.body).isAbsent;
  return place.lineage.some(isKeptHere);
}

/** Server-side apply takes away a block that is emptied, and a headless Service stays one. */
function isSparedByUpdate(field: Field, base: KubeObject): boolean {
  const { top, place, step } = field;
  const staysHeadless = base.body.get("spec.clusterIP").string === "None" && top.get("spec.clusterIP").isAbsent;
  if (staysHeadless && (step === "spec" || step === "ports")) return true;
  const wasFilled = ({ path }: Cursor): boolean =>
    path.slice(base.body.path.length).reduce(stepInto, base.body).fields().length > 0;
  const emptied = place.lineage.find((it) => it.hasKey && it.map?.fields.size === 0 && wasFilled(it));
  return emptied !== undefined && refusalsOf(without(top, emptied)).length === 0;
}

function without({ sender, place, shape }: Field, gone: Cursor): Field {
  const contentOf = (field: Field): Content => (field.place.value === gone.value ? "absent" : sender.contentOf(field));
  const inner: Sender = {
    release: sender.release,
    contentOf,
    placeOf: (holder, name) => sender.placeOf(holder, name),
    namesIn: (holder) => sender.namesIn(holder),
    placesOfItems: (list) => sender.placesOfItems(list),
    isOpen: (collection) => sender.isOpen(collection),
  };
  return new Field(inner, place, shape);
}

function isUnsent(head: TypedResource, base: TypedResource, { path }: Cursor): boolean {
  return rowsFor(UNSENT_FIELDS, head)
    .flatMap((row) => slotsAt({ base, head }, row.path))
    .some((slot) => slot.head.path.every((step, index) => step === path[index]));
}
