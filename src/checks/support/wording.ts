import { nameOf, namespaceOf } from "../../objects/identity.ts";
import type { KubeObject } from "../../objects/object.ts";
import { textOf } from "../../source/file.ts";
import { code } from "../../text/markdown.ts";
import type { Cursor } from "../../value/cursor.ts";
import { isSensitive } from "../../value/cursor.ts";

/** The value if it is known, or else the expression that gives it. */
export function shown(place: Cursor): string {
  if (isSensitive(place)) return "(sensitive)";
  const written = place.entry?.value ?? place.value?.at;
  return code(place.string ?? (written ? textOf(written) : ""));
}

/** Such as "Deployment `web`". Where the name is not known, the address stands for it. */
export function objectName(object: KubeObject): string {
  const kind = object.form === "typed" || /^\w+$/.test(object.kind ?? "") ? object.kind : "object";
  return `${kind?.replace(/\W/g, "")} ${nameOf(object).string === undefined ? code(object.address) : shown(nameOf(object))}`;
}

/** Only what Kubernetes allows in a name goes into a command that people will paste into a shell. */
function shellWord(place: Cursor, placeholder: string): string {
  return /^[a-z\d][a-z\d.:-]*$/.test(place.string ?? "") && !isSensitive(place)
    ? (place.string as string)
    : placeholder;
}

/** Such as `kubectl delete job migrate -n shop`, for a namespaced object. */
export function kubectl(verb: string, object: KubeObject): string {
  const namespace = namespaceOf(object).isAbsent ? "default" : shellWord(namespaceOf(object), "NAMESPACE");
  return code(`kubectl ${verb} ${object.kind?.toLowerCase()} ${shellWord(nameOf(object), "NAME")} -n ${namespace}`);
}

/** What follows a refused update of a `kubectl_manifest`. */
export const HIDDEN_FAILURE =
  "Terraform saves the new text all the same, so the next plan is empty while the old object is still live.";

/** How a document that the server cannot read fails, in a sentence. */
export function failureOf({ form }: KubeObject): string {
  if (form === "manifest") return "The plan of the whole root module fails.";
  return form === "yaml" ? "The API server refuses the object." : "The plan passes, and the apply fails.";
}
