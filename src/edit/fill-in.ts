import type { Cursor } from "../value/cursor.ts";
import { Code, type Intent, type NewValue, Obstacle, type Placement, rewrite, set, UNSUITED_TEXT } from "./intent.ts";
import { renderSet } from "./set.ts";
import { hclString } from "./write-value.ts";

/** Gives a value to a place that has none. An expression that is now null stays, for the runs in which it is not. */
export function fillIn(place: Cursor, value: NewValue, placement?: Placement): Intent | Obstacle {
  const { written = "null" } = place;
  const isExpression = place.entry?.form === "attribute" && !/^(null|"")$/.test(written);
  const fallback = value instanceof Code ? value.text : typeof value === "string" ? hclString(value) : value;
  if (isExpression && typeof fallback === "object") return UNSUITED_TEXT;
  const filled = isExpression ? new Code(`coalesce(${written}, ${fallback})`) : value;
  const repeated = place.parent?.lineage.findLast(({ entries }) => entries.some(({ form }) => form === "dynamic"));
  if (!repeated) return set(place, filled, placement);
  // The content of a dynamic block is the text of all its items, so the others may get the value too.
  try {
    const { span, text } = renderSet(place, filled, placement);
    return rewrite(span, text, repeated);
  } catch (error) {
    if (error instanceof Obstacle) return error;
    throw error;
  }
}

/** The expression of another argument, to be written again. */
export function sameAs({ written }: Cursor): Code | undefined {
  return written === undefined || written.includes("\n") ? undefined : new Code(written);
}
