import { appendToResource } from "../edit/meta-argument.ts";
import { hasLifecycleFlag, ignoresChanges } from "../objects/lifecycle.ts";
import type { TypedResource } from "../objects/object.ts";
import { isKind } from "../objects/object.ts";
import { providerSource } from "../providers/kubernetes/evidence.ts";
import { blocksOf } from "../syntax/hcl/query.ts";
import { code } from "../text/markdown.ts";
import type { Cursor } from "../value/cursor.ts";
import type { Check } from "./support/check.ts";
import type { Remedy } from "./support/remedy.ts";
import { remedy } from "./support/remedy.ts";
import { objectName } from "./support/wording.ts";

/** The annotations that make a controller grow a claim. */
const GROWS =
  /^resize\.topolvm\.io\/|^(pvc-autoscaler\.lorenzophys\.io\/enabled|pvc\.autoscaling\.gardener\.cloud\/is-enabled)$/;
const IGNORE = "ignore_changes = [spec[0].resources[0].requests]";

export const claimAutoresize: Check<TypedResource> = {
  id: "claim-autoresize",
  severity: "error",
  summary: "A claim that something else grows, and Terraform then replaces",
  forms: ["typed"],
  evidence: [providerSource("kubernetes/resource_kubernetes_persistent_volume_claim_v1.go")],
  proofs: ["ignore-size"],

  *inspect(object) {
    const annotations = isKind(object, "PersistentVolumeClaim") ? object.body.get("metadata.annotations").fields() : [];
    const place = annotations.find((it) => GROWS.test(String(it.step)) && !it.isAbsent && it.boolean !== false);
    if (!place || ignoresChanges(object, object.body.get("spec.resources.requests.storage"))) return;
    const harm = hasLifecycleFlag(object, "prevent_destroy")
      ? "`prevent_destroy` then fails every plan."
      : "The next apply deletes the claim and its data.";
    yield {
      problem: "grown",
      place,
      title: "Terraform will replace this claim once it has grown",
      message: `With ${code(String(place.step))}, a controller raises the request of ${objectName(object)}. Terraform takes the size written here for a smaller one, and a claim cannot shrink, so it plans a replacement. ${harm} Add \`${IGNORE}\`.`,
      fixes: ignoreSize(object, place),
    };
  },
};

function ignoreSize({ declaration }: TypedResource, annotation: Cursor): Remedy[] {
  const hasLifecycle = declaration.some(({ node }) => blocksOf(node.body, "lifecycle").length > 0);
  if (hasLifecycle) return [];
  return remedy(
    "ignore-size",
    "Leave the size to the controller",
    [appendToResource(declaration, `lifecycle {\n  ${IGNORE}\n}`)],
    {
      note: "An edit of the size here then has no effect.",
      premises: [{ keepsKeys: annotation.parent as Cursor }],
    },
  );
}
