import { kubernetesSource } from "../../kubernetes/evidence.ts";
import type { Resource } from "../../objects/object.ts";
import { directoryOfRoot } from "../../objects/relations/directory.ts";
import { isImported } from "../../objects/root.ts";
import type { Check, Trap } from "../support/check.ts";
import { takenNodePorts } from "./node-ports.ts";
import { heldElsewhere, notImported } from "./other-roots.ts";
import { ownSuccessor } from "./successor.ts";
import { supplied, twin } from "./twins.ts";

export const nameCollision: Check<Resource> = {
  id: "name-collision",
  severity: "error",
  summary: "Two resources, instances or generations for one object",
  forms: ["typed", "manifest", "kubectl"],
  evidence: [kubernetesSource("staging/src/k8s.io/apiserver/pkg/registry/generic/registry/store.go")],
  proofs: ["copy", "instances", "calls", "forms", "supplied", "node-port", "create-first", "inherited", "kubectl"],

  inspect(object, context) {
    const declared = directoryOfRoot(context.root).of(object);
    if (!declared) return [];
    // A `kubectl_manifest` is applied onto whatever is there.
    const isTaken = (): Trap | undefined =>
      object.form === "kubectl" ? undefined : (supplied(declared, context) ?? heldElsewhere(declared, context));
    const twice = isImported(context.root, object) ? undefined : (twin(declared, context) ?? isTaken());
    return twice ? [twice] : takenNodePorts(object, context);
  },

  compare: (change, context) => [...ownSuccessor(change, context), ...notImported(change, context)],
};
