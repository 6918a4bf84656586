import type { KubeObject } from "../../objects/object.ts";
import { api } from "../../objects/view.ts";
import type { Premise } from "../support/remedy.ts";

/** Whether it is a disruption budget whose selector is not known to hold a condition. */
export function maySelectAll(object: KubeObject): boolean {
  if (object.kind !== "PodDisruptionBudget") return false;
  const selector = object.body.get("spec.selector");
  const labels = api(object, selector).get("matchLabels").fields();
  const expressions = api(object, selector).get("matchExpressions").items();
  return !selector.isAbsent && labels.length === 0 && expressions.every((it) => !it.map || it.map.repeatedBy);
}

/** A budget's selector must not be empty with other inputs either. */
export function selectorPremises(object: KubeObject): Premise[] {
  if (object.kind !== "PodDisruptionBudget") return [];
  const labels = api(object).get("spec.selector.matchLabels");
  return [{ keepsKeys: labels.isAbsent ? api(object).get("spec.selector.matchExpressions") : labels }];
}
