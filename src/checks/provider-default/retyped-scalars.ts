import { numberAsSent } from "../../kubernetes/quantity.ts";
import { isKind, type ManifestResource } from "../../objects/object.ts";
import { api } from "../../objects/view.ts";
import { code } from "../../text/markdown.ts";
import { type Cursor, isSensitive } from "../../value/cursor.ts";
import type { Scalar } from "../../value/value.ts";
import type { Trap } from "../support/check.ts";
import { objectName } from "../support/wording.ts";

/** Where any text may stand, `yamldecode` reads `no` or `1.10` as another type, and the provider spells that its own way. */
export function retypedScalars(resource: ManifestResource): Trap[] {
  const texts = api(resource)
    .parts()
    .flatMap(({ type, place }): Cursor[] => {
      if (type === "EnvVar") return [place.field("value")];
      return type === "ObjectMeta" ? [...place.field("labels").fields(), ...place.field("annotations").fields()] : [];
    });
  if (isKind(resource, "ConfigMap")) texts.push(...resource.body.field("data").fields());
  return texts.flatMap((place) => {
    const { value } = place;
    if (value?.kind !== "scalar" || value.decodedFrom === undefined || isSensitive(place)) return [];
    const [written, stored] = [value.decodedFrom, storedText(value)];
    if (stored === undefined || stored.toLowerCase() === written.toLowerCase()) return [];
    return {
      problem: "retyped-scalar",
      place,
      title: "This value is not stored as it is written",
      message: `YAML does not read an unquoted ${code(written)} as text, so ${objectName(resource)} gets ${code(stored)}. Put it in quotes.`,
    };
  });
}

/** Of a number, a boolean or a date. */
function storedText({ value }: Scalar): string | undefined {
  if (typeof value === "string") return /^\d{4}-\d\d-\d\dT[\d:+Z-]+$/.test(value) ? value : undefined;
  if (typeof value === "number") return Math.abs(value) < 1e-4 && value !== 0 ? undefined : numberAsSent(value);
  return value === null ? undefined : String(value);
}
