import { changeTo } from "../../changes/change.ts";
import type { Field } from "../../kubernetes/field.ts";
import type { Refusal } from "../../kubernetes/validation/requirement.ts";
import { hasLifecycleFlag } from "../../objects/lifecycle.ts";
import type { KubeObject } from "../../objects/object.ts";
import { isResource } from "../../objects/object.ts";
import { providerRefuses } from "../../providers/kubernetes/validated.ts";
import type { Cursor } from "../../value/cursor.ts";
import type { Context } from "../support/check.ts";
import { involved } from "../support/judged.ts";
import { failureOf, HIDDEN_FAILURE } from "../support/wording.ts";
import { staysAsItIs } from "./spared.ts";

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
  if (object.form === "kubectl" && change?.fate === "updated") return `${failureOf(object)} ${HIDDEN_FAILURE}`;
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
