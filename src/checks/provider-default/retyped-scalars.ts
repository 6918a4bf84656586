import { isKind, type ManifestResource } from "../../objects/object.ts";
import { api } from "../../objects/view.ts";
import { code } from "../../text/markdown.ts";
import { type Cursor, isSensitive } from "../../value/cursor.ts";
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
    const { value, string } = place;
    const written = value?.kind === "scalar" ? value.decodedFrom : undefined;
    if (written === undefined || string === undefined || written.toLowerCase() === string || isSensitive(place))
      return [];
    return {
      problem: "retyped-scalar",
      place,
      title: "This value is not stored as it is written",
      message: `\`yamldecode\` reads an unquoted ${code(written)} as something other than text, so ${objectName(resource)} gets ${code(string)}. Put it in quotes.`,
    };
  });
}
