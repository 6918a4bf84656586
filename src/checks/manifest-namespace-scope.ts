import { remove } from "../edit/intent.ts";
import { namespaceOf } from "../objects/identity.ts";
import type { KubeObject, ManifestResource } from "../objects/object.ts";
import { isNamespaced } from "../objects/scope.ts";
import { providerSource } from "../providers/kubernetes/evidence.ts";
import { code } from "../text/markdown.ts";
import type { Cursor } from "../value/cursor.ts";
import { blockedAt, type Check, type Trap } from "./support/check.ts";
import { remedy } from "./support/remedy.ts";

/** A variable, a namespace's name or a string: what is not written in the hope that it comes out null. */
const MEANT_AS_NAME = /^(var\.[\w-]+|(data\.)?kubernetes_namespace[\w.[\]"-]+|"[^?]*"|\$\{[\w.-]+\})$/;

export const manifestNamespaceScope: Check<ManifestResource> = {
  id: "manifest-namespace-scope",
  severity: "error",
  summary: "A `kubernetes_manifest` without the namespace that its kind needs, or with one that it cannot have",
  forms: ["manifest"],
  supersedes: ["invalid-object", "perpetual-diff"],
  evidence: [providerSource("manifest/provider/validate.go")],
  proofs: ["delete-line"],

  *inspect(object, { root }) {
    const needsOne = isNamespaced(object, root);
    const place = namespaceOf(object);
    if (needsOne && (place.isAbsent || place.string === "")) yield missing(object, place);
    if (needsOne !== false || place.isAbsent) return;
    if (place.isKnown || MEANT_AS_NAME.test(place.written ?? "")) yield surplus(object, place);
    else if (place.hasKey) yield* blockedAt(place);
  },
};

function missing({ kind = "" }: KubeObject, place: Cursor): Trap {
  return {
    problem: "missing",
    stopsPlan: !place.variesWith,
    place,
    title: "This manifest needs a namespace",
    message: `Every ${code(kind)} lives in a namespace, and unlike kubectl, \`kubernetes_manifest\` does not fall back to \`default\`. The plan of the whole root module fails with \`Namespace required\`. Set \`metadata.namespace\`${place.hasKey ? " to a name that is not empty" : ""}.`,
  };
}

function surplus({ kind = "", body }: KubeObject, place: Cursor): Trap {
  // Where the kind is a parameter, the line may be needed for another one.
  const isKindFixed = /^["']?\w+["']?$/.test(body.field("kind").written ?? "");
  const isBesideKind = body.field("kind").span?.file === place.span?.file;
  return {
    problem: "surplus",
    stopsPlan: !place.variesWith,
    place,
    title: "A cluster-wide object cannot have a namespace",
    message: `No ${code(kind)} belongs to a namespace. kubectl ignores the field, but with \`kubernetes_manifest\` the plan of the whole root module fails with \`Cluster level resource cannot take namespace\`. Leave \`metadata.namespace\` out for this kind.`,
    fixes: isKindFixed && isBesideKind ? remedy("delete-line", "Delete the namespace", [remove(place)]) : [],
  };
}
