import type { DetailedEdit } from "../edit/render.ts";
import type { Location } from "../report.ts";
import type { DetailedFix } from "../review/result.ts";
import type { Diff, FileDiff } from "./diff.ts";

/** New lines for a range that GitHub will both accept and commit. */
export interface Suggestion extends Location {
  readonly fix: DetailedFix;
  readonly lines: readonly string[];
}

/** Replaces head lines from `start` up to, but without, `end`. An insertion has the two equal. */
export interface Splice {
  readonly start: number;
  readonly end: number;
  readonly before: readonly string[];
  readonly after: readonly string[];
}

/** Lines to take in above and below what changes. An insertion needs one; so does a result that is only blank. */
const MARGINS = [
  [0, 0],
  [1, 0],
  [0, 1],
  [1, 1],
] as const;

/** Every way to offer `fix` as one suggestion, narrowest first. */
export function suggestionsFor(fix: DetailedFix, diff: Diff): Suggestion[] {
  const changed = changedRange(fix);
  if (!changed) return [];
  return MARGINS.flatMap(([above, below]) => {
    const range = { file: changed.file, line: changed.line - above, endLine: changed.endLine + below };
    return suggestionAt(range, fix, diff) ?? [];
  });
}

/** `fix` as a replacement for exactly these lines, if they hold all of it. */
export function suggestionAt(range: Location, fix: DetailedFix, diff: Diff): Suggestion | undefined {
  const file = diff.get(range.file);
  const lines = file && unbrokenLines(file, range);
  if (!lines || fix.edits.some((edit) => edit.file !== range.file)) return undefined;
  const original = lines.join("\n");
  for (const { start, end, before, after } of splicesOf(fix).reverse()) {
    if (start < range.line || end > range.endLine + 1) return undefined;
    const replaced = lines.splice(start - range.line, end - start, ...after);
    // The patch and the analysed commit must agree on what stands there.
    if (replaced.some((text, index) => text !== before[index])) return undefined;
  }
  const text = lines.join("\n");
  const onlyBlank = lines.length > 0 && text.trim() === "";
  // A comment cannot carry undecodable bytes or a bare carriage return back unchanged.
  if (text === original || onlyBlank || /[\uFFFD\r]/.test(text)) return undefined;
  return { file: range.file, line: range.line, endLine: range.endLine, fix, lines };
}

/** The lines from the first that `fix` changes to the last. For a pure insertion `endLine` is `line - 1`. */
export function changedRange(fix: DetailedFix): Location | undefined {
  const splices = splicesOf(fix);
  const [file, first, last] = [fix.edits[0]?.file, splices[0], splices.at(-1)];
  if (!file || !first || !last || file !== fix.edits.at(-1)?.file) return undefined;
  return { file, line: first.start, endLine: last.end - 1 };
}

export function overlaps(a: Location, b: Location): boolean {
  return a.file === b.file && Math.max(a.line, b.line) <= Math.min(a.endLine, b.endLine);
}

export function splicesOf(fix: DetailedFix): Splice[] {
  return fix.edits.map(withoutByteOrderMark).map(trim);
}

/** Whether GitHub keeps a file's mark is not known. Losing it is harmless, but a second one is a syntax error. */
function withoutByteOrderMark(edit: DetailedEdit): DetailedEdit {
  if (edit.line > 1) return edit;
  const strip = (text: string): string => text.replace(/^\uFEFF/, "");
  return { ...edit, text: strip(edit.text), before: edit.before.map((text, index) => (index ? text : strip(text))) };
}

/** Drops the lines that an edit only repeats, since the neighbour it chose may lie outside the diff. */
function trim({ line, before, text }: DetailedEdit): Splice {
  const after = text === "" ? [] : text.split("\n");
  const shared = Math.min(before.length, after.length);
  let top = 0;
  while (top < shared && before[top] === after[top]) top++;
  let bottom = 0;
  while (top + bottom < shared && before.at(-1 - bottom) === after.at(-1 - bottom)) bottom++;
  return {
    start: line + top,
    end: line + before.length - bottom,
    before: before.slice(top, before.length - bottom),
    after: after.slice(top, after.length - bottom),
  };
}

/** GitHub posts a suggestion across deleted rows, but then refuses to commit it. */
function unbrokenLines({ shown }: FileDiff, { line, endLine }: Location): string[] | undefined {
  const run = shown.get(line)?.run;
  const lines: string[] = [];
  for (let number = line; number <= endLine; number++) {
    const row = shown.get(number);
    if (!row || row.run !== run) return undefined;
    lines.push(row.text);
  }
  return lines.length > 0 ? lines : undefined;
}
