import type { Cursor } from "../value/cursor.ts";
import type { KubeObject } from "./object.ts";
import { isDormant, isKind } from "./object.ts";

const PLACEHOLDER =
  /\{\{|\$[{(A-Za-z]|^[<%_].*[>%_]$|^[A-Z\d]*(_[A-Z\d]+)+$|^[A-Z]{5,}$|replace|changeme|placeholder|overrid|patch/;

/** The spec of a CronJob. Of a block with no instances only a typed one's, which `terraform validate` still reads. */
export function cronSpec(object: KubeObject): Cursor | undefined {
  return isKind(object, "CronJob") && !(object.form !== "typed" && isDormant(object))
    ? object.body.get("spec")
    : undefined;
}

/** Plain YAML often goes through envsubst, sed or Kustomize before a cluster sees it. */
export function isPlaceholder(object: KubeObject, place: Cursor): boolean {
  return object.form === "yaml" && PLACEHOLDER.test(place.string ?? "");
}
