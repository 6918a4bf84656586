import { setLiteral } from "../../edit/intent.ts";
import { builtInKind } from "../../kubernetes/kinds.ts";
import { isBeyondTables } from "../../kubernetes/release.ts";
import { servedKinds, versionsOfKind } from "../../kubernetes/shapes.ts";
import { definitionsInRoot, groupOf, kindsInRoot } from "../../objects/definitions.ts";
import type { KubeObject } from "../../objects/object.ts";
import { isResource } from "../../objects/object.ts";
import { looksLikePlaceholder } from "../../objects/placeholder.ts";
import type { Root } from "../../objects/root.ts";
import { code } from "../../text/markdown.ts";
import type { Respelling } from "../../text/spelling.ts";
import { bare, nearestSpelling } from "../../text/spelling.ts";
import type { Context, Trap } from "../support/check.ts";
import { remedy } from "../support/remedy.ts";
import { failureOf } from "../support/wording.ts";

const KIND_SYNTAX = /^[a-z][a-z\d]{0,62}$/i;
const CUSTOM_VERSION = /^[a-z\d][-a-z\d]*(\.[-a-z\d]+)+\/[a-z][-a-z\d]*$/;
/** What is sent to a subresource, or holds other objects. */
const UNLISTED_KINDS = /List$|^(Scale|Eviction|TokenRequest|ConversionReview)$/;

/** A kind or `apiVersion` that is a slip away from one of Kubernetes' own, and that no CRD could define. */
export function unknownKind(object: KubeObject, context: Context): Trap[] {
  const { apiVersion, kind } = object;
  if (!apiVersion || !kind || builtInKind(apiVersion, kind)) return [];
  if (!isResource(object) && [apiVersion, kind].some(looksLikePlaceholder)) return [];
  const rightVersion = versionFor(object, context);
  if (rightVersion) return [trap(object, "apiVersion", rightVersion)];
  if (!servedKinds().some((it) => it.apiVersion === apiVersion)) return unknownCustomKind(object, context.root);
  const siblings = servedKinds().flatMap((it) => (it.apiVersion === apiVersion ? it.kind : []));
  const rightKind = nearestSpelling(kind, siblings);
  const isCaseOnly = rightKind !== undefined && bare(rightKind.text) === bare(kind);
  if (isBeyondTables(context.kubernetes) && !isCaseOnly) return [];
  if (rightKind?.isCertain) return [trap(object, "kind", rightKind)];
  if (UNLISTED_KINDS.test(kind)) return [];
  // Plain YAML says `v1` for kubeconfigs, for OpenShift's old kinds and for the files of many other programs.
  const isMeantForCluster = hasMetadata(object) && (apiVersion !== "v1" || !KIND_SYNTAX.test(kind));
  return isResource(object) || isMeantForCluster ? [trap(object, "kind", rightKind)] : [];
}

/** What no CRD could define, or is a slip away from what one in the root does. */
function unknownCustomKind(object: KubeObject, root: Root): Trap[] {
  const { apiVersion = "", kind = "" } = object;
  if (!hasMetadata(object) || !/^(?!.*:\/\/).*\w\.\w.*\/v\d/.test(apiVersion)) return [];
  if (!CUSTOM_VERSION.test(apiVersion)) return [trap(object, "apiVersion", undefined)];
  if (!KIND_SYNTAX.test(kind)) return [trap(object, "kind", undefined)];
  const near = nearestSpelling(kind, kindsInRoot(root, groupOf(object)));
  // A group may well have both `Issuer` and `Issuers`, and another root may define the other.
  return near && near.text !== kind && bare(near.text) === bare(kind) ? [trap(object, "kind", near)] : [];
}

function hasMetadata({ body }: KubeObject): boolean {
  return body.field("metadata").map !== undefined;
}

function versionFor(object: KubeObject, { root, kubernetes }: Context): Respelling | undefined {
  const { apiVersion = "", kind = "" } = object;
  const versions = versionsOfKind(kind);
  const text =
    nearestSpelling(apiVersion, versions)?.text ?? versions.find((it) => apiVersion.includes(it)) ?? versions.at(-1);
  if (!text || !hasMetadata(object) || definitionsInRoot(root, object).length > 0) return undefined;
  const group = groupOf(object);
  const isOwnGroup = versions.some((it) => it.startsWith(`${group}/`));
  // An alpha or beta version may be switched on, and a newer release may have another.
  if (isOwnGroup && (/\/v\d+(alpha|beta)\d+$/.test(apiVersion) || isBeyondTables(kubernetes))) return undefined;
  const isServed = servedKinds().some((it) => it.apiVersion === apiVersion);
  const isNear = nearestSpelling(group, new Set(versions.map((it) => it.split("/")[0] ?? "")))?.isCertain;
  const isSlip = isServed || isOwnGroup || isNear || !mayBeAnothers(object, text);
  return isSlip ? { text, isCertain: versions.length === 1 } : undefined;
}

/** Only a group with a dot can be a CRD's. In plain YAML, one without may be another program's. */
function mayBeAnothers(object: KubeObject, own: string): boolean {
  const { apiVersion = "" } = object;
  if (CUSTOM_VERSION.test(apiVersion)) return true;
  const looksOwn = /^(core\/v1|[a-z]+\/v1|v\d?|apps?)$/i.test(apiVersion) || apiVersion.includes(own);
  return !isResource(object) && (!looksOwn || /v\d+(alpha|beta)\d+$/.test(apiVersion));
}

function trap(object: KubeObject, name: "apiVersion" | "kind", right: Respelling | undefined): Trap {
  const place = object.body.field(name);
  const failure = isResource(object) ? failureOf(object) : "No API server takes the object.";
  const way = right ? ` ${right.isCertain ? "Write" : "The nearest is"} ${code(right.text)}.` : "";
  return {
    problem: name,
    place,
    stopsPlan: object.form === "manifest" && !place.variesWith,
    title: name === "kind" ? "Kubernetes has no such kind" : "This kind has another `apiVersion`",
    message: `Kubernetes has no ${code(object.kind ?? "")} in ${code(object.apiVersion ?? "")}. ${failure}${way}`,
    fixes: right?.isCertain ? remedy("respell", `Write ${code(right.text)}`, [setLiteral(place, right.text)]) : [],
  };
}
