import { kubernetesSource } from "../../kubernetes/evidence.ts";
import { looksLikeFragment } from "../../objects/fragment.ts";
import type { KubeObject } from "../../objects/object.ts";
import { isResource } from "../../objects/object.ts";
import { linksOf } from "../../objects/relations/links.ts";
import { podSpec } from "../../objects/workload.ts";
import type { Check, Context, Outcome } from "../support/check.ts";
import { isNeverSent } from "../support/judged.ts";
import { brokenLink } from "./link.ts";
import { missingNamedPorts } from "./named-ports.ts";
import { emptySelector } from "./selector.ts";

export const brokenReference: Check = {
  id: "broken-reference",
  severity: "error",
  summary: "A name, key, port or selector that no longer meets its target",
  forms: ["typed", "manifest", "kubectl", "yaml"],
  evidence: [kubernetesSource("pkg/kubelet/kubelet_pods.go"), kubernetesSource("pkg/api/v1/pod/util.go")],
  proofs: ["removed", "key", "port", "namespace", "kind", "spelling", "selector", "named-port"],

  inspect(object, context) {
    const look = (): Outcome[] => [
      ...linksOf(context.root, object).flatMap((link) => brokenLink(link, context)),
      ...emptySelector(object, context),
      ...missingNamedPorts(object, context.root),
    ];
    const outcomes = mayLink(object) ? look() : [];
    return outcomes.length > 0 && !isResource(object) && isIncomplete(object, context) ? [] : outcomes;
  },
};

/** Of a document, only the namespace is a link of every kind, and no file has to declare that. */
function mayLink(object: KubeObject): boolean {
  return (
    isResource(object) ||
    podSpec(object) !== undefined ||
    /^(Service|Ingress|PodDisruptionBudget|HorizontalPodAutoscaler|.*RoleBinding)$/.test(object.kind ?? "")
  );
}

/** Kustomize may add or rename whatever plain YAML lacks. */
function isIncomplete(object: KubeObject, { root, surroundings }: Context): boolean {
  const isPart = (it: KubeObject): boolean => looksLikeFragment(it) || surroundings.kustomizePart(it) !== undefined;
  return isNeverSent(object) || root.objects.some(isPart);
}
