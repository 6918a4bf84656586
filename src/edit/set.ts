import { contains, lineEnd, lineStart, type Span, textOf } from "../source/file.ts";
import type { Cursor } from "../value/cursor.ts";
import type { Entry, MapValue, Value } from "../value/value.ts";
import { NewBlock, type NewValue, type Placement, type Splice, UNSUITED_TEXT } from "./intent.ts";
import { emptySpanAt, endsLine, indentOf, mannerOf, startsLine, textAfter, textBefore } from "./layout.ts";
import { type Manner, writeEntry, writeValue } from "./write-value.ts";

export function renderSet(place: Cursor, value: NewValue, placement: Placement | undefined): Splice {
  const { entry, parent, step } = place;
  const isEmptyBlock = entry?.form === "block" && /^\{\s*\}$/.test(textOf(entry.value));
  if (entry && (isEmptyBlock || (placement && "insteadOf" in placement)) && value instanceof NewBlock) {
    return { span: entry.span, text: writeEntry(String(step), value, mannerOf(entry, parent?.map?.at)) };
  }
  if (entry) return replaceValue(entry, value);
  if (!parent || typeof step !== "string" || place.value !== undefined) throw UNSUITED_TEXT;
  if (parent.map) return insert(parent.map, step, value, placement);
  const inBody = place.lineage.find((cursor) => cursor.map)?.map?.style === "hcl-body" && !parent.hasKey;
  return renderSet(parent, inBody ? new NewBlock({ [step]: value }) : { [step]: value }, placement);
}

function replaceValue(entry: Entry, value: NewValue): Splice {
  if (entry.form !== "attribute") throw UNSUITED_TEXT;
  const old = textOf(entry.value);
  const manner = mannerOf(entry);
  const text = writeValue(value, { ...manner, quote: /^["']/.exec(old)?.[0] });
  const onOwnLine = entry.value.start > lineEnd(entry.key.file.text, entry.key.end);
  if (old !== "" && !onOwnLine) return { span: entry.value, text };
  return { span: { ...entry.span, start: entry.key.end }, text: manner.separator + text };
}

function insert(map: MapValue, name: string, value: NewValue, placement: Placement | undefined): Splice {
  // Fields that come from a merge or an override are written elsewhere, and are no neighbours.
  const siblings = [...map.fields.values()]
    .flatMap(({ entries }) => entries)
    .filter(({ span }) => map.style && contains(map.at, span))
    .sort((a, b) => a.span.start - b.span.start);
  const write = (manner: Manner): string => writeEntry(name, value, manner);
  const isBlock = value instanceof NewBlock;
  if (map.style === "hcl-body" && !textOf(map.at).includes("\n")) return expandBlock(map.at, siblings[0], write);
  const before = placement && "before" in placement ? placement.before : undefined;
  if (before) return insertBefore(before, map.at, write, before.form !== "attribute");
  const given = placement && "after" in placement ? placement.after : undefined;
  const firstBlock = siblings.findIndex(({ form }) => form !== "attribute");
  const after = given ?? (firstBlock < 0 ? siblings : siblings.slice(0, firstBlock)).at(-1) ?? "top";
  if (after !== "top") return insertAfter(after, map.at, write, isBlock);
  if (map.style === "hcl-body") return insertAtTop(map.at, siblings[0], write, isBlock);
  return siblings[0] ? insertBefore(siblings[0], map.at, write, false) : fillEmptyMap(map, name, value);
}

type Write = (manner: Manner) => string;

function bodyManner(indent: string, indentStep: string): Manner {
  return { style: "hcl-body", indent, indentStep, quotesKeys: false, separator: " = " };
}

function insertAfter(neighbour: Entry, container: Span, write: Write, isBlock: boolean): Splice {
  const manner = mannerOf(neighbour, container);
  const { span } = neighbour;
  const hasOwnLines = manner.style === "hcl-object" ? startsLine(span) && endsLine(span) : manner.style !== "yaml-flow";
  if (!hasOwnLines) return { span: emptySpanAt(span, span.end), text: `, ${write(manner)}` };
  const comma = textAfter(span).trimStart().startsWith(",") ? "," : "";
  const gap = isBlock || neighbour.form !== "attribute" ? "\n" : "";
  return {
    span: emptySpanAt(span, lineEnd(span.file.text, span.end)),
    text: `\n${gap}${manner.indent}${write(manner)}${comma}`,
  };
}

function insertBefore(neighbour: Entry, container: Span, write: Write, leavesGap: boolean): Splice {
  const manner = mannerOf(neighbour, container);
  const { span } = neighbour;
  if (manner.style === "yaml-flow" || (manner.style === "hcl-object" && !startsLine(span))) {
    return { span: emptySpanAt(span, span.start), text: `${write(manner)}, ` };
  }
  if (!startsLine(span)) return { span: emptySpanAt(span, span.start), text: `${write(manner)}\n${manner.indent}` };
  // Comments directly above an entry are about that entry.
  let start = lineStart(span.file.text, span.start);
  while (start > 1 && /^\s*(#|\/\/)/.test(textBefore(emptySpanAt(span, start - 1))))
    start = lineStart(span.file.text, start - 1);
  return { span: emptySpanAt(span, start), text: `${manner.indent}${write(manner)}\n${leavesGap ? "\n" : ""}` };
}

function insertAtTop(block: Span, first: Entry | undefined, write: Write, isBlock: boolean): Splice {
  const manner = first ? mannerOf(first, block) : bodyManner(`${indentOf(block)}  `, "  ");
  const top = lineEnd(block.file.text, block.start);
  const hasGap = /^\r?\n[ \t]*\r?\n/.test(block.file.text.slice(top, first?.span.start));
  const gap = first && !hasGap && (isBlock || first.form !== "attribute") ? "\n" : "";
  return {
    span: emptySpanAt(block, top),
    text: `\n${manner.indent}${write(manner)}${gap}`,
  };
}

/** A block on one line can hold one argument only. */
function expandBlock(block: Span, only: Entry | undefined, write: Write): Splice {
  const text = textOf(block);
  if (text.includes("/*")) throw UNSUITED_TEXT;
  const outer = indentOf(block);
  const step = outer.endsWith("\t") ? "\t" : "  ";
  const lines = [...(only ? [textOf(only.span)] : []), write(bodyManner(outer + step, step))];
  const body = lines.map((line) => `${outer}${step}${line}\n`).join("");
  return { span: { ...block, start: block.start + text.indexOf("{") }, text: `{\n${body}${outer}}` };
}

function fillEmptyMap({ at, style }: MapValue, name: string, value: NewValue): Splice {
  if (!style || !/^\{\s*\}$/.test(textOf(at))) throw UNSUITED_TEXT;
  const manner = { ...bodyManner("", ""), style, separator: style === "hcl-object" ? " = " : ": " };
  return { span: at, text: writeValue({ [name]: value }, manner) };
}

export function renderLiteral(place: Cursor, value: string | number | boolean): Splice {
  const { entry } = place;
  const { at } = place.value as Value;
  if (entry && contains(entry.value, at) && textOf(entry.value) === textOf(at)) return replaceValue(entry, value);
  // JSON's notation is HCL's and YAML's as well, apart from template signs.
  if (/[$%]\{/.test(String(value))) throw UNSUITED_TEXT;
  return { span: at, text: JSON.stringify(value) };
}
