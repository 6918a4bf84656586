import { kubernetesSource } from "../../kubernetes/evidence.ts";
import type { KubectlResource, ManifestResource, PlainObject } from "../../objects/object.ts";
import { builtInShape } from "../../objects/sent/index.ts";
import { providerSource } from "../../providers/kubernetes/evidence.ts";
import type { Check } from "../support/check.ts";
import { isCustom } from "../support/definitions.ts";
import { isNeverSent } from "../support/judged.ts";
import { customResourceTraps } from "./custom.ts";
import { unknownKind } from "./kind.ts";
import { misfitTraps } from "./misfit-traps.ts";

export const unknownField: Check<ManifestResource | KubectlResource | PlainObject> = {
  id: "unknown-field",
  severity: "error",
  summary: "A misspelt, misplaced or wrongly typed field, kind or `apiVersion`, or what a CRD refuses",
  forms: ["manifest", "kubectl", "yaml"],
  evidence: [providerSource("manifest/morph/morph.go"), kubernetesSource("api/openapi-spec/swagger.json")],
  proofs: ["rename", "move", "respell", "quote", "dropped", "other-release", "custom"],

  inspect(object, context) {
    if (isNeverSent(object)) return [];
    const shape = builtInShape(object);
    if (shape) return misfitTraps(object, { shape, name: "Kubernetes" }, context);
    const ofKind = unknownKind(object, context);
    return ofKind.length === 0 && isCustom(object) ? customResourceTraps(object, context) : ofKind;
  },
};
