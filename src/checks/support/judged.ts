import { changeTo } from "../../changes/change.ts";
import type { Field } from "../../kubernetes/field.ts";
import type { Shape } from "../../kubernetes/shapes.ts";
import type { Refusal } from "../../kubernetes/validation/requirement.ts";
import { looksLikeFragment } from "../../objects/fragment.ts";
import type { KubeObject, Resource } from "../../objects/object.ts";
import { isResource } from "../../objects/object.ts";
import { isNamedAsPatch, isTestInput } from "../../objects/patch-or-sample.ts";
import { looksLikePlaceholder } from "../../objects/placeholder.ts";
import { isImported } from "../../objects/root.ts";
import { asSent } from "../../objects/sent/index.ts";
import type { Context } from "./check.ts";

/** What Kustomize adds to the resources that it lists. */
const ADDED_BY_KUSTOMIZE = /^(selector|labels|namespace)$/;

/** Whether no API server will see the object as it is written: it is a test's input, or encrypted. */
export function isNeverSent(object: KubeObject): boolean {
  return object.form === "yaml" && (isTestInput(object) || object.body.field("sops").hasKey);
}

/** The refusals that hold whatever else may be merged into the object. */
export function certainRefusals(
  object: KubeObject,
  shape: Shape,
  context: Context,
  judge: (top: Field) => Refusal[],
): Refusal[] {
  const judged = (isFragment: boolean): Refusal[] => judge(asSent(object, shape, context.kubernetes, isFragment));
  const asWhole = judged(false).filter((it) => !restsOnBlankDefault(it));
  if (asWhole.length === 0 || object.form === "typed") return asWhole;
  const paths = new Set(judged(true).map(({ field }) => field.place.path.join()));
  const isCertain = ({ field }: Refusal): boolean => paths.has(field.place.path.join());
  if (isResource(object)) return takesOver(object, context) ? asWhole.filter(isCertain) : asWhole;

  const part = context.surroundings.kustomizePart(object);
  // A patch with a target may have any name.
  if (part === "patch" || isNamedAsPatch(object))
    return asWhole.filter((it) => isCertain(it) && it.field.key !== "ObjectMeta.name");
  const base = changeTo(object, context.changes)?.base;
  if (part === "patched" || (looksLikeFragment(object) && (!base || looksLikeFragment(base))))
    return asWhole.filter(isCertain);
  return asWhole.filter((it) => !part || isCertain(it) || !involved(it).some(isAddedByKustomize));
}

export function involved({ field, others = [] }: Refusal): Field[] {
  return [field, ...others];
}

function isAddedByKustomize({ place }: Field): boolean {
  return place.path.some((step) => ADDED_BY_KUSTOMIZE.test(String(step)));
}

/** Such a manifest may hold only the fields that Terraform is to own. */
function takesOver(resource: Resource, { root }: Context): boolean {
  return looksLikeFragment(resource) && (resource.form === "kubectl" || isImported(root, resource));
}

/** A default that is empty, or that asks to be replaced, is how a module says that its callers must give a value. */
function restsOnBlankDefault(refusal: Refusal): boolean {
  return involved(refusal).some(
    ({ place, isUnset, text = "" }) =>
      place.assumed !== undefined && (isUnset || /^[-._/]|[-._/]$|[-.]{2}/.test(text) || looksLikePlaceholder(text)),
  );
}
