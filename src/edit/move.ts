import { contains, textOf } from "../source/file.ts";
import { isTerraformText } from "../terraform/files.ts";
import type { Cursor } from "../value/cursor.ts";
import type { Intent, NewValue } from "./intent.ts";
import { Code, isLiteral, type Obstacle, remove, set, UNSUITED_TEXT } from "./intent.ts";

/** What is moved is written anew on one line, so it must be short. */
const LONGEST = 100;

/** Takes a field from one map or block to another. */
export function move(from: Cursor, to: Cursor): (Intent | Obstacle)[] {
  const [source, target] = [from.entry?.span, to.lineage.find((it) => it.map)?.map?.at];
  const isTogether =
    source &&
    target?.file === source.file &&
    from.lineage.some(({ map }) => map && contains(map.at, source) && contains(map.at, target));
  const value = isTogether ? valueToMove(from) : undefined;
  return value === undefined ? [UNSUITED_TEXT] : [remove(from), set(to, value)];
}

function valueToMove(place: Cursor): NewValue | undefined {
  const { entry, written = "" } = place;
  if (entry?.form !== "attribute" || written.replace(/\s+/g, " ").length > LONGEST) return undefined;
  if (isTerraformText(entry.span.file.path) && entry.style?.startsWith("hcl") && !written.includes("\n"))
    return new Code(written);
  // A comment would be left behind, and an anchor or a template sign lost.
  return /[#&*]|\/\/|[$%]\{/.test(textOf(entry.span)) ? undefined : literalValue(place, place);
}

function literalValue(place: Cursor, whole: Cursor): NewValue | undefined {
  const { value } = place;
  if (!value || !whole.entry || !contains(whole.entry.span, value.at)) return undefined;
  if (value.kind === "scalar") {
    const isAsWritten = typeof value.value === "string" || textOf(value.at) === String(value.value);
    return isLiteral(place) && isAsWritten ? value.value : undefined;
  }
  if (value.kind === "unknown" || (value.kind === "map" && !value.style)) return undefined;
  const members = place.select("*").map((it) => [String(it.step), literalValue(it, whole)] as const);
  if (members.some(([, it]) => it === undefined)) return undefined;
  return (value.kind === "list" ? members.map(([, it]) => it) : Object.fromEntries(members)) as NewValue;
}
