import { groupBy } from "../group-by.ts";
import type { Edit } from "../report.ts";
import {
  lastIndexAtOrBefore,
  lineStart,
  ParseError,
  type Range,
  type SourceFile,
  type Span,
  textOf,
} from "../source/file.ts";
import { isHclFile } from "../terraform/files.ts";
import type { ParseCache } from "../terraform/parse-cache.ts";
import { compareText } from "../value/value.ts";
import { aligned } from "./align.ts";
import { type Intent, Obstacle, type Splice, UNSUITED_TEXT } from "./intent.ts";
import { mannerOf } from "./layout.ts";
import { renderRemove } from "./remove.ts";
import { renderLiteral, renderSet } from "./set.ts";
import { writeKey } from "./write-value.ts";

/** What each changed line of a file becomes, by line number. */
type LineChanges = Map<number, string[]>;

export interface DetailedEdit extends Edit {
  /** The lines that `text` replaces, without line endings. */
  readonly before: readonly string[];
}

/** An intent with the stretches of text that it changes. */
export interface Rendered {
  readonly intent: Intent;
  readonly spans: readonly Span[];
}

/** Whole-line edits that carry out the intents. */
export function renderIntents(
  intents: readonly Intent[],
  parse: ParseCache,
): { edits: DetailedEdit[]; rendered: Rendered[] } | Obstacle {
  try {
    const splices = intents.map(splicesFor);
    const byFile = groupBy(splices.flat(), ({ span }) => span.file);
    const edits = [...byFile].flatMap(([file, own]) => editsIn(file, own, parse));
    const rendered = intents.map((intent, index) => ({ intent, spans: splices[index]?.map(({ span }) => span) ?? [] }));
    return edits.length > 0 ? { edits: edits.sort((a, b) => compareText(a.file, b.file)), rendered } : UNSUITED_TEXT;
  } catch (error) {
    if (error instanceof Obstacle || error instanceof ParseError) return UNSUITED_TEXT;
    throw error;
  }
}

function splicesFor(intent: Intent): Splice[] {
  if (intent.action === "set-literal") return [renderLiteral(intent.place, intent.value)];
  if (intent.action === "rewrite") return [{ span: intent.span, text: intent.text }];
  if (intent.action === "set") return [renderSet(intent.place, intent.value, intent.placement)];
  if (intent.action === "remove") return renderRemove(intent.place);
  const { entries } = intent.place;
  if (entries.length === 0 || entries.some(({ form }) => form === "dynamic")) throw UNSUITED_TEXT;
  return entries.map((entry) => ({ span: entry.key, text: writeKey(intent.name, mannerOf(entry)) }));
}

function editsIn(file: SourceFile, splices: readonly Splice[], parse: ParseCache): DetailedEdit[] {
  const changes = lineChanges(file, splices);
  if (isHclFile(file.path) || file.path.endsWith(".hcl")) realign(file, changes, parse);
  const edits: { line: number; endLine: number; lines: string[] }[] = [];
  for (const [line, lines] of [...changes].sort(([a], [b]) => a - b)) {
    if (lines.length === 1 && lines[0] === file.line(line)) continue;
    const last = edits.at(-1);
    if (last?.endLine !== line - 1) edits.push({ line, endLine: line, lines });
    else Object.assign(last, { endLine: line, lines: last.lines.concat(lines) });
  }
  return edits.map(({ line, endLine, lines }) => ({
    file: file.path,
    line,
    endLine,
    text: lines.join("\n"),
    before: linesOf(file, line, endLine),
  }));
}

function linesOf(file: SourceFile, first: number, last: number): string[] {
  return Array.from({ length: last - first + 1 }, (_, index) => file.line(first + index));
}

function lineChanges(file: SourceFile, splices: readonly Splice[]): LineChanges {
  const changes: LineChanges = new Map();
  const queue = splices.toSorted((a, b) => a.span.start - b.span.start || a.span.end - b.span.end);
  const lastLineOf = ({ span }: Splice): number => file.lineAt(Math.max(span.start, span.end - 1));
  while (queue[0]) {
    const first = file.lineAt(queue[0].span.start);
    let [last, position, text] = [first, first === 1 ? 0 : lineStart(file.text, queue[0].span.start), ""];
    for (let next: Splice | undefined = queue[0]; next && file.lineAt(next.span.start) <= last; next = queue[0]) {
      if (next.span.start < position) throw UNSUITED_TEXT;
      text += file.text.slice(position, next.span.start) + next.text;
      [position, last] = [next.span.end, lastLineOf(next)];
      queue.shift();
    }
    // A byte order mark whose line is deleted goes to the next line.
    if (text === "\uFEFF" && position < file.text.length) last = file.lineAt(position);
    if (file.lineAt(position) === last) text += textOf({ file, start: position, end: endOfLine(file, position) });
    for (let line = first; line <= last; line += 1) changes.set(line, []);
    changes.set(first, text === "" ? [] : text.replace(/\r?\n$/, "").split(/\r?\n/));
  }
  return changes;
}

/** After its line ending. */
function endOfLine({ text }: SourceFile, offset: number): number {
  return text.indexOf("\n", offset) + 1 || text.length;
}

/** Keeps what `terraform fmt` aligned aligned, and leaves alone what it had not. */
function realign(file: SourceFile, changes: LineChanges, parse: ParseCache): void {
  const parsed = parse.hcl(file.text);
  if (parsed instanceof ParseError) throw parsed;
  const edited = new Set(changes.keys());
  for (const { first, last } of blocksAround(file, parsed.body.items, edited)) {
    const before = linesOf(file, first, last);
    const numbers = before.flatMap((_, index) => (changes.get(first + index) ?? [""]).map(() => first + index));
    const after = before.flatMap((line, index) => changes.get(first + index) ?? [line]);
    const touches = (from: number, to: number): boolean =>
      [...edited].some((line) => from - 1 <= line && line <= to + 1);
    const wasAligned = aligned(before, (from, to) => touches(first + from, first + to)).every(
      (line, index) => line === before[index],
    );
    const isWanted = (from: number, to: number): boolean => {
      const [top, bottom] = [numbers[from] as number, numbers[to] as number];
      return wasAligned ? touches(top, bottom) : top === bottom;
    };
    const lines = groupBy(aligned(after, isWanted).entries(), ([index]) => numbers[index] as number);
    for (const [number, own] of lines)
      changes.set(
        number,
        own.map(([, line]) => line),
      );
  }
}

function blocksAround(
  file: SourceFile,
  blocks: readonly Range[],
  lines: ReadonlySet<number>,
): { first: number; last: number }[] {
  const firstLine = (index: number): number => file.lineAt((blocks[index] as Range).start);
  const indexes = new Set(Array.from(lines, (line) => lastIndexAtOrBefore(blocks.length, firstLine, line)));
  return [...indexes].flatMap((index) => {
    const block = blocks[index];
    return block ? [{ first: firstLine(index), last: file.lineAt(block.end) }] : [];
  });
}
