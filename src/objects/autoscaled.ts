import { cached } from "../cached.ts";
import { groupBy } from "../group-by.ts";
import type { Cursor } from "../value/cursor.ts";
import { identifyingText } from "../value/cursor.ts";
import { textsDiffer } from "../value/texts-differ.ts";
import { nameOf } from "./identity.ts";
import type { KubeObject, Resource } from "./object.ts";
import { isResource } from "./object.ts";
import type { Root } from "./root.ts";
import { api } from "./view.ts";

const autoscalersIn = cached(({ objects }: Root) =>
  groupBy(
    objects.filter(isResource).filter(({ kind }) => kind === "HorizontalPodAutoscaler" || kind === "ScaledObject"),
    (it) => scaleTarget(it).field("name").string ?? "",
  ),
);

/** The autoscalers in the root that may have the workload as their target: KEDA's too, and those switched off. */
export function possibleAutoscalers(workload: KubeObject, root: Root): Resource[] {
  const byTarget = autoscalersIn(root);
  const name = nameOf(workload);
  const candidates = name.unknown ? [...byTarget.values()] : [byTarget.get(name.string ?? ""), byTarget.get("")];
  const differs = (autoscaler: Resource): boolean =>
    textsDiffer(identifyingText(scaleTarget(autoscaler).field("name")) ?? "", identifyingText(name) ?? "");
  return candidates.flatMap((it) => it ?? []).filter((it) => !differs(it));
}

export function scaleTarget(autoscaler: KubeObject): Cursor {
  return api(autoscaler).get("spec.scaleTargetRef");
}
