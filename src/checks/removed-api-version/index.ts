import { BETA_TYPES } from "../../providers/kubernetes/beta-types.ts";
import { providerSource } from "../../providers/kubernetes/evidence.ts";
import type { Check } from "../support/check.ts";
import { removedInDocument, SAME_BODY } from "./document.ts";
import { removedInType } from "./typed.ts";

export const removedApiVersion: Check = {
  id: "removed-api-version",
  severity: "error",
  summary: "A resource type or `apiVersion` that the cluster no longer serves",
  forms: ["typed", "manifest", "kubectl", "yaml"],
  evidence: [providerSource("kubernetes/resource_kubernetes_horizontal_pod_autoscaler.go")],
  proofs: ["new-type", "new-version", ...Object.keys(BETA_TYPES), ...SAME_BODY],

  inspect(object, context) {
    return object.form === "typed" ? removedInType(object, context) : removedInDocument(object, context);
  },
};
