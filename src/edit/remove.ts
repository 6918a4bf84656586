import { lineEnd, lineStart, type Span, textOf } from "../source/file.ts";
import { parseHcl } from "../syntax/hcl/parse.ts";
import { yamlComments } from "../syntax/yaml/tokens.ts";
import type { Cursor } from "../value/cursor.ts";
import type { Entry } from "../value/value.ts";
import { type Splice, UNSUITED_TEXT } from "./intent.ts";
import { editableStyle, emptySpanAt, endsLine, indentOf, startsLine, textAfter, textBefore } from "./layout.ts";

export function renderRemove(place: Cursor): Splice[] {
  if (place.entries.length === 0) throw UNSUITED_TEXT;
  return place.entries.map((entry) => removeEntry(entry, place.parent?.map?.fields.size === 1));
}

function removeEntry(entry: Entry, isOnlyField: boolean): Splice {
  const style = editableStyle(entry);
  const { span } = entry;
  if (style === "yaml-block" && isOnlyField) return withoutComments(entry, { span, text: "{}" });
  const hasComma = textAfter(span).trimStart().startsWith(",");
  if (startsLine(span) && endsLine(span) && (style !== "yaml-flow" || hasComma)) return removeLines(entry);
  return withoutComments(entry, { span: style === "yaml-block" ? upToNextKey(span) : withItsComma(span), text: "" });
}

/** The comments in it stay, each on a line of its own. */
function removeLines(entry: Entry): Splice {
  const { span } = entry;
  const { text } = span.file;
  const trailing = textAfter(span)
    .replace(/^\s*,?/, "")
    .trim();
  const kept = [...commentsIn(entry), ...(trailing ? [trailing] : [])].map(
    (comment) => `${indentOf(span)}${comment}\n`,
  );
  let start = lineStart(text, span.start);
  const newline = text.indexOf("\n", span.end);
  const end = newline < 0 ? text.length : newline + 1;
  const followsBlank = start > 1 && textBefore(emptySpanAt(span, start - 1)).trim() === "";
  const leavesSpareBlank = followsBlank && kept.length === 0 && /^\s*\}?$/.test(text.slice(end, lineEnd(text, end)));
  if (leavesSpareBlank && entry.style !== "yaml-block") start = lineStart(text, start - 1);
  return { span: { file: span.file, start, end }, text: kept.join("") };
}

/** The first key of a list item shares its line with the dash, so the next key moves up. */
function upToNextKey(span: Span): Span {
  const gap = /^\s*/.exec(span.file.text.slice(span.end, span.end + 200))?.[0] ?? "";
  if (span.file.text[span.end + gap.length] === "#") throw UNSUITED_TEXT;
  return { ...span, end: span.end + gap.length };
}

function withItsComma(span: Span): Span {
  const following = /^[ \t]*,[ \t]*/.exec(textAfter(span))?.[0];
  if (following) return { ...span, end: span.end + following.length };
  const lead = span.file.text.slice(0, span.start).trimEnd();
  if (lead.endsWith(",")) return { ...span, start: lead.length - 1 };
  const closing = /^\s*(?=\})/.exec(textAfter(span))?.[0];
  return closing !== undefined && lead.endsWith("{")
    ? { ...span, start: lead.length, end: span.end + closing.length }
    : span;
}

function withoutComments(entry: Entry, splice: Splice): Splice {
  if (commentsIn(entry).length > 0) throw UNSUITED_TEXT;
  return splice;
}

function commentsIn({ span, style }: Entry): string[] {
  const text = textOf(span);
  if (!/#|\/[/*]/.test(text)) return [];
  if (style?.startsWith("yaml")) return yamlComments(indentOf(span) + text);
  const whole = style === "hcl-body" ? `${text}\n` : `x = {\n${text}\n}`;
  return parseHcl(whole).comments.map(({ start, end }) => whole.slice(start, end).replaceAll("\r\n", "\n"));
}
