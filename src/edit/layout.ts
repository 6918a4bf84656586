import { lineEnd, lineStart, type Span, textOf } from "../source/file.ts";
import type { Entry, Style } from "../value/value.ts";
import { UNSUITED_TEXT } from "./intent.ts";
import type { Manner } from "./write-value.ts";

export function textBefore({ file, start }: Span): string {
  return file.text.slice(lineStart(file.text, start), start);
}

export function textAfter({ file, end }: Span): string {
  return file.text.slice(end, lineEnd(file.text, end));
}

export function indentOf(span: Span): string {
  return /^[ \t]*/.exec(textBefore(span))?.[0] ?? "";
}

export function startsLine(span: Span): boolean {
  return textBefore(span).trim() === "";
}

/** Nothing but a comma and a comment follows it on its line. */
export function endsLine(span: Span): boolean {
  return /^\s*,?\s*(#.*|\/\/.*|\/\*.*\*\/\s*)?$/.test(textAfter(span));
}

export function emptySpanAt({ file }: Span, offset: number): Span {
  return { file, start: offset, end: offset };
}

export function editableStyle(entry: Entry): Style {
  // Around a template directive, lines of the file are not lines of the YAML.
  const hasDirective = entry.style?.startsWith("yaml") && textOf(entry.span).includes("%{");
  if (!entry.style || hasDirective) throw UNSUITED_TEXT;
  return entry.style;
}

/** The manner of an entry's neighbours. `container` is the map or block that holds them. */
export function mannerOf(entry: Entry, container?: Span): Manner {
  const style = editableStyle(entry);
  const indent = style === "yaml-block" ? textBefore(entry.span).replace(/\S/g, " ") : indentOf(entry.span);
  const outer = container ? indentOf(container) : indent;
  const between = entry.span.file.text.slice(entry.key.end, entry.value.start);
  const hclSeparator = style === "hcl-object" && between.trim() === ":" ? between.replace(/\s+/g, " ") : " = ";
  return {
    style,
    indent,
    indentStep: indent.slice(outer.length) || "  ",
    quotesKeys: style !== "hcl-body" && textOf(entry.key).startsWith('"'),
    separator: style.startsWith("yaml") ? ": " : hclSeparator,
  };
}
