import { groupBy } from "../group-by.ts";
import type { Cursor } from "../value/cursor.ts";
import { textsDiffer } from "../value/texts-differ.ts";
import { identifyingText, type KubeObject, nameOf } from "./object.ts";
import type { Root } from "./root.ts";
import { perRoot } from "./targets.ts";
import { spelt } from "./workload.ts";

const targetsIn = perRoot((resources) => groupBy(resources.flatMap(targetOf), (name) => name.string ?? ""));

/** Whether an autoscaler in the root, KEDA's included, may have the workload as its target. */
export function isAutoscaled(workload: KubeObject, root: Root): boolean {
  const targets = targetsIn(root);
  const name = nameOf(workload);
  const candidates = name.unknown ? [...targets.values()] : [targets.get(name.string ?? ""), targets.get("")];
  return candidates.flat().some((it) => it && !textsDiffer(identifyingText(it) ?? "", identifyingText(name) ?? ""));
}

export function scaleTarget(autoscaler: KubeObject): Cursor {
  return autoscaler.body.get(spelt(autoscaler, "spec.scale_target_ref", "spec.scaleTargetRef"));
}

function targetOf(object: KubeObject): Cursor[] {
  if (object.kind !== "HorizontalPodAutoscaler" && object.kind !== "ScaledObject") return [];
  return [scaleTarget(object).field("name")];
}
