import { remove } from "../../edit/intent.ts";
import { type Shape, shapeOf, shapeOfKind } from "../../kubernetes/shapes.ts";
import { isComputedField } from "../../objects/computed-fields.ts";
import { ignoresChanges } from "../../objects/lifecycle.ts";
import type { ManifestResource } from "../../objects/object.ts";
import { code } from "../../text/markdown.ts";
import type { Cursor } from "../../value/cursor.ts";
import type { Trap } from "../support/check.ts";
import { remedy } from "../support/remedy.ts";
import { everyPlan } from "./wording.ts";

/** The provider plans a field that is null as one that was just removed, whose new value only the server knows. */
export function nullFields(resource: ManifestResource): Trap[] {
  const { body } = resource;
  // Such a manifest is never planned, and the remedy for `status` takes null timestamps along.
  if (body.field("status").hasKey) return [];
  const shape = shapeOfKind(resource.apiVersion, resource.kind);
  const places = shape ? nullsIn(body, shape) : nullsIn(body.field("metadata"), shapeOf("ObjectMeta"));
  return (
    places
      .filter((it) => !(it.parent && isComputedField(resource, it.parent)) && !ignoresChanges(resource, it))
      // What a template leaves out does not say which default it rests on.
      .filter((it) => !(isLeftBlankByTemplate(it) && it.variesWith))
      .map((it) => nullField(resource, it))
  );
}

/** A null object is filled in field by field, and shows nothing. Nor does a field of what Terraform has made a map. */
function nullsIn(place: Cursor, shape: Shape): Cursor[] {
  const { member, fields } = shape;
  if (shape.sort === "list" && member) return place.items().flatMap((it) => nullsIn(it, member));
  if (!fields || place.map?.converted || shape.name === "JSONSchemaProps") return [];
  return place.fields().flatMap((field) => {
    const inner = fields.get(String(field.step));
    if (!inner || inner.sort === "any") return [];
    if (!field.isAbsent) return nullsIn(field, inner);
    return inner.sort === "object" ? [] : [field];
  });
}

/** Such as `value: ${empty}`, or `env:` above a loop with no items. */
function isLeftBlankByTemplate({ entry, written = "" }: Cursor): boolean {
  return (
    entry !== undefined &&
    !/^(null|~)$/.test(written.trim()) &&
    entry.style !== "hcl-object" &&
    /[$%]\{/.test(entry.span.file.text)
  );
}

function nullField(resource: ManifestResource, place: Cursor): Trap {
  const name = code(String(place.step));
  const isWrittenOut = /^(null|~|)$/.test(place.written?.trim() ?? "computed") && !isLeftBlankByTemplate(place);
  const way = isWrittenOut
    ? "Delete the line."
    : "Add the key only when it has a value, with `merge`, a template's `if`, or a `for` that filters nulls out.";
  // A key that is its map's only one would leave a null behind in YAML.
  const line = place.parent?.map?.fields.size === 1 && place.parent.step === "metadata" ? place.parent : place;
  return {
    problem: "null",
    place,
    title: `A null ${name} shows in every plan`,
    message: `The provider plans a null ${name} as \`(known after apply)\`. ${everyPlan(resource)} ${way}`,
    fixes: isWrittenOut ? remedy("delete-null", `Delete ${name}`, [remove(line)]) : [],
  };
}
