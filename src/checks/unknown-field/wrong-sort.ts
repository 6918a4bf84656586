import { setLiteral } from "../../edit/intent.ts";
import type { Misfit } from "../../kubernetes/misfits.ts";
import type { Shape } from "../../kubernetes/shapes.ts";
import type { KubeObject } from "../../objects/object.ts";
import { isKind } from "../../objects/object.ts";
import { code } from "../../text/markdown.ts";
import type { Cursor } from "../../value/cursor.ts";
import { fieldName } from "../support/change-wording.ts";
import type { Trap } from "../support/check.ts";
import { remedy } from "../support/remedy.ts";
import { failureOf, objectName, shown } from "../support/wording.ts";

const SORTS: Readonly<Record<Shape["sort"], string>> = {
  any: "anything",
  boolean: "`true` or `false`, without quotes",
  bytes: "base64 text",
  int32: "a whole number",
  int64: "a whole number",
  intOrString: "a whole number or text",
  list: "a list",
  map: "a map",
  number: "a number",
  object: "a map",
  quantity: "a quantity",
  string: "text",
  time: "a time",
};

export function wrongSort(object: KubeObject, { place, shape }: Misfit, authority: string): Trap {
  const sort = shape?.sort ?? "any";
  const isSecret = isKind(object, "Secret") && place.path.some((step) => step === "data" || step === "stringData");
  const subject = `${typeof place.step === "number" ? "an item of " : ""}${fieldName(place)}`;
  const harm = failureOf(object);
  const right = isSecret ? undefined : otherQuoting(place, sort);
  const way = right === undefined ? "" : typeof right === "string" ? " Put it in quotes." : " Leave the quotes out.";
  return {
    problem: "type",
    place,
    stopsPlan: object.form === "manifest" && !place.variesWith,
    title: "This value is of the wrong type",
    message: `In ${objectName(object)}, ${subject} is ${described(place, isSecret)}, and ${authority} needs ${SORTS[sort]}. ${harm}${way}`,
    fixes:
      right === undefined ? [] : remedy("quote", `Write ${code(JSON.stringify(right))}`, [setLiteral(place, right)]),
  };
}

function described(place: Cursor, isSecret: boolean): string {
  const { value } = place;
  if (value?.kind !== "scalar") return value?.kind === "list" ? "a list" : "a map";
  const sort = typeof value.value === "string" ? "text" : typeof value.value;
  return isSecret ? `read as a ${sort}` : `the ${sort} ${shown(place)}`;
}

/** The same characters with quotes, or without. */
function otherQuoting({ value }: Cursor, sort: Shape["sort"]): string | number | boolean | undefined {
  const text = value?.kind === "scalar" ? value.decodedFrom : undefined;
  if (text === undefined || sort === "string") return text;
  if (sort === "boolean") return /^(true|false)$/.test(text) ? text === "true" : undefined;
  return /^int\d/.test(sort) && /^(0|-?[1-9]\d{0,14})$/.test(text) ? Number(text) : undefined;
}
