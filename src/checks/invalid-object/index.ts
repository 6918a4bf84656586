import { shapeOfAnyKind } from "../../kubernetes/custom-shape.ts";
import { kubernetesSource } from "../../kubernetes/evidence.ts";
import type { Shape } from "../../kubernetes/shapes.ts";
import { refusalsOf } from "../../kubernetes/validation/index.ts";
import type { KubeObject } from "../../objects/object.ts";
import { isResource } from "../../objects/object.ts";
import { builtInShape } from "../../objects/sent/index.ts";
import type { Check, Context } from "../support/check.ts";
import { definitionsFor, isCustom } from "../support/definitions.ts";
import { whileItStays } from "../support/in-place.ts";
import { certainRefusals, isNeverSent } from "../support/judged.ts";
import { refusalTrap } from "../support/refusal-trap.ts";
import { leftoverDefaults } from "./leftover-defaults.ts";
import { consequenceOf } from "./stage.ts";

export const invalidObject: Check = {
  id: "invalid-object",
  severity: "error",
  summary: "An object that the API server refuses",
  forms: ["typed", "manifest", "kubectl", "yaml"],
  readsOnlyTheObject: true,
  evidence: [kubernetesSource("pkg/apis/core/validation/validation.go")],
  proofs: ["respell", "plan", "replacement", "leftover-default", "pods-only"],

  *inspect(object, context) {
    const shape = isNeverSent(object) ? undefined : (builtInShape(object) ?? customShape(object, context));
    for (const refusal of shape ? certainRefusals(object, shape, context, refusalsOf) : []) {
      const consequence = consequenceOf(object, refusal, context);
      if (consequence) yield refusalTrap(object, refusal, "Kubernetes", consequence);
    }
  },

  compare: (change, context) => whileItStays(change, (pair) => leftoverDefaults(pair, context.kubernetes)),
};

/** The metadata of a custom resource is judged like any other. Much plain YAML with a `kind` is for other programs. */
function customShape(object: KubeObject, context: Context): Shape | undefined {
  if (!isCustom(object)) return undefined;
  return isResource(object) || definitionsFor(object, context).length > 0 ? shapeOfAnyKind() : undefined;
}
