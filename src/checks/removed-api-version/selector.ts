import type { KubeObject } from "../../kubernetes/object.ts";
import { spelt } from "../../kubernetes/workload.ts";

/** Whether it is a disruption budget whose selector is not known to hold a condition. */
export function maySelectAll(object: KubeObject): boolean {
  if (object.kind !== "PodDisruptionBudget") return false;
  const selector = object.body.get("spec.selector");
  const labels = selector.field(spelt(object, "match_labels", "matchLabels")).fields();
  const expressions = selector.field(spelt(object, "match_expressions", "matchExpressions")).items();
  return !selector.isAbsent && labels.length === 0 && expressions.every((it) => !it.map || it.map.repeatedBy);
}
