import type { Change } from "../../changes/change.ts";
import { changeTo } from "../../changes/change.ts";
import { slotsAt } from "../../changes/slots.ts";
import type { Field } from "../../kubernetes/field.ts";
import type { Refusal } from "../../kubernetes/validation/requirement.ts";
import { hasLifecycleFlag, ignoresChanges } from "../../objects/lifecycle.ts";
import type { KubeObject, Resource, TypedResource } from "../../objects/object.ts";
import { isResource } from "../../objects/object.ts";
import { rowsFor } from "../../providers/kubernetes/row.ts";
import { traitsAt } from "../../providers/kubernetes/traits.ts";
import { UNSENT_FIELDS } from "../../providers/kubernetes/unsent-fields.ts";
import { providerRefuses } from "../../providers/kubernetes/validated.ts";
import type { Cursor } from "../../value/cursor.ts";
import { stepInto } from "../../value/cursor.ts";
import type { Context } from "../support/check.ts";
import { involved } from "../support/judged.ts";

/** `terraform validate` knows no variable, instance key or other resource. */
const LATE_EXPRESSION = /\b(var|each|count|data|module|terraform)\.|\.(key|value)\b|\bkubernetes_\w+\./;

/** Where it fails, in sentences. Undefined if the server never sees it, or if `terraform validate` says so already. */
export function consequenceOf(object: KubeObject, refusal: Refusal, { changes, isNew }: Context): string | undefined {
  const change = changeTo(object, changes);
  const isCreated = isNew(object) || change?.fate === "replaced" || change?.fate === "created";
  if (refusal.isOnCreate && !isCreated) return undefined;
  if (object.form === "typed" && providerRefuses(refusal))
    return isKnownLate(refusal.field.place) ? "The provider knows that, so the plan fails." : undefined;
  if (!isCreated && isResource(object) && involved(refusal).some((it) => staysAsItIs(object, it, change)))
    return undefined;
  if (isOfPodsOnly(refusal.field)) return "This release stores the StatefulSet, and then cannot create its Pods.";
  if (!isResource(object)) return "The API server refuses the object.";
  const isLost = change?.fate === "replaced" && !hasLifecycleFlag(object, "create_before_destroy");
  return `The plan passes, and the apply fails.${isLost ? " By then Terraform has deleted the old object, which this change replaces." : ""}`;
}

function isKnownLate(place: Cursor): boolean {
  const argument = place.lineage.findLast((it) => it.entry?.form === "attribute");
  return argument?.variesWith !== undefined || LATE_EXPRESSION.test(argument?.written ?? "");
}

function isOfPodsOnly(field: Field): boolean {
  const isInside = field.within("PodSpec") ?? field.within("PersistentVolumeClaim");
  const isOwnDemand = /^PodSpec\.(restartPolicy|activeDeadlineSeconds)$/.test(field.key);
  return field.kind === "StatefulSet" && isInside !== undefined && !isOwnDemand && !field.isSince("1.34");
}

/** Whether an update leaves the live value in the field, whatever is written. */
function staysAsItIs(resource: Resource, { place }: Field, change: Change | undefined): boolean {
  if (ignoresChanges(resource, place)) return true;
  // Server-side apply takes away a block that is emptied, rather than storing it empty.
  if (resource.form === "manifest")
    return place.lineage.some((it) => it.map?.fields.size === 0 && isFilledIn(change?.base, it));
  if (resource.form !== "typed" || change?.base.form !== "typed") return false;
  return isKept(resource, change.base, place) || isUnsent(resource, change.base, place);
}

function isKept({ type, providerVersion }: TypedResource, base: TypedResource, place: Cursor): boolean {
  const isKeptHere = ({ path, isAbsent }: Cursor): boolean =>
    isAbsent && traitsAt(type, providerVersion, path).computed === true && !path.reduce(stepInto, base.body).isAbsent;
  return place.lineage.some(isKeptHere);
}

function isFilledIn(base: KubeObject | undefined, { path }: Cursor): boolean {
  return base !== undefined && path.slice(base.body.path.length).reduce(stepInto, base.body).fields().length > 0;
}

function isUnsent(head: TypedResource, base: TypedResource, { path }: Cursor): boolean {
  return rowsFor(UNSENT_FIELDS, head)
    .flatMap((row) => slotsAt({ base, head }, row.path))
    .some((slot) => slot.head.path.every((step, index) => step === path[index]));
}
