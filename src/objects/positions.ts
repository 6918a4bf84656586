import { contains, firstLineOf, lastLineOf, type Span } from "../source/file.ts";
import { isTerraformText } from "../terraform/files.ts";
import type { Cursor } from "../value/cursor.ts";
import type { Entry, MapValue } from "../value/value.ts";
import type { KubeObject } from "./object.ts";

/** Whether a comment about the object can stand on the text: it is in its block or in a file that it loads, not in a variable or local. */
export function isOwnText(object: KubeObject, span: Span): boolean {
  return !isTerraformText(span.file.path) || object.blocks.some((block) => contains(block, span));
}

/** Where to report a place: at its own text, or else at the nearest text of the object that leads to it. */
export function siteOf(object: KubeObject, place: Cursor): Span {
  for (const cursor of place.lineage) {
    const { span } = cursor;
    // Of a decoded manifest as a whole, it is the YAML that is meant and not the call.
    const decoded =
      cursor !== place &&
      cursor.map &&
      !isTerraformText(cursor.map.at.file.path) &&
      span &&
      isTerraformText(span.file.path);
    if (decoded) return firstLineOf(cursor.map.at);
    if (span && isOwnText(object, span))
      return cursor === place && cursor.entry?.form === "attribute" ? span : firstLineOf(span);
  }
  return firstLineOf(object.blocks[0]);
}

function entriesInOrder(map: MapValue): { name: string; index: number; entry: Entry }[] {
  return [...map.fields]
    .flatMap(([name, { entries }]) => entries.map((entry, index) => ({ name, index, entry })))
    .sort((a, b) => a.entry.span.start - b.entry.span.start);
}

/** Where a deleted field stood: after this entry of the head's map, or at its top. */
export function gapLeftBy(deleted: Cursor, now: Cursor): Entry | "top" | undefined {
  const [before, after] = [deleted.parent?.map, now.parent?.map];
  if (!before || !after) return undefined;
  const order = entriesInOrder(before);
  const above = order.slice(
    0,
    Math.max(
      0,
      order.findIndex(({ name }) => name === deleted.step),
    ),
  );
  return above.map(({ name, index }) => after.fields.get(name)?.entries[index]).findLast(Boolean) ?? "top";
}

/** The outermost places, on the way to these two, that the base has and the head has not. */
export function outermostDeleted(deleted: Cursor, now: Cursor): [Cursor, Cursor] {
  const named = (cursor: Cursor): Cursor[] => cursor.lineage.filter(({ step }) => typeof step === "string").reverse();
  const [before, after] = [named(deleted), named(now)];
  const index = after.findIndex((cursor) => cursor.isAbsent);
  return [before[index] ?? deleted, after[index] ?? now];
}

/** Where to report a field that the change deletes: next to the gap, so that the comment falls inside the diff. */
export function siteOfDeletion(head: KubeObject, deleted: Cursor, now: Cursor): Span {
  const [outerBefore, outerNow] = outermostDeleted(deleted, now);
  const gap = outerNow.hasKey ? undefined : gapLeftBy(outerBefore, outerNow);
  return gap && gap !== "top" && isOwnText(head, gap.span) ? lastLineOf(gap.span) : siteOf(head, outerNow);
}

/** Where to report a place that the change sets, alters or deletes. */
export function siteOfEdit(head: KubeObject, before: Cursor, now: Cursor): Span {
  return now.hasKey || !before.hasKey ? siteOf(head, now) : siteOfDeletion(head, before, now);
}
