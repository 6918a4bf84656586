import type { Content } from "../../kubernetes/field.ts";
import { fitsSort } from "../../kubernetes/fit.ts";
import type { Shape } from "../../kubernetes/shapes.ts";
import type { Cursor } from "../../value/cursor.ts";
import { betweenHoles } from "../../value/unknown.ts";

/** What stands at a place. A value of the wrong sort is another rule's business, and counts as unknown. */
export function writtenContent(place: Cursor, shape: Shape, converts: boolean): Content {
  const { value } = place;
  if (!value || place.isAbsent) return "absent";
  const isCollection = shape.sort === "object" || shape.member !== undefined;
  if (value.kind === "unknown") return !isCollection && betweenHoles(value.text).some(Boolean) ? "opaque" : "unknown";
  if (value.kind !== "scalar") return fitsSort(value, shape, converts) ? "collection" : "unknown";
  if (!fitsSort(value, shape, converts)) return "unknown";
  const text = String(value.value);
  if (shape.sort === "boolean") return { text: String(/^[1t]/i.test(text)) };
  if (shape.sort === "intOrString")
    return { text, isNumber: converts ? /^[+-]?\d+$/.test(text) : typeof value.value === "number" };
  return { text, isNumber: /^(int|number)/.test(shape.sort) };
}
