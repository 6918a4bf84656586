import { diffLines } from "diff";
import { locate, SourceFile, type Span } from "../../source/file.ts";
import type { Snapshot } from "../../source/snapshot.ts";

/** Past this many differing lines a file counts as rewritten, since the time of a diff grows with their square. */
const LONGEST_DIFF = 2000;

/** Which head lines a change adds. A deletion counts for the line above it. */
export class ChangedLines {
  readonly #byPath = new Map<string, ReadonlySet<number> | undefined>();

  constructor(
    private readonly base: Snapshot | undefined,
    private readonly touched: ReadonlySet<string>,
  ) {}

  firstIn(span: Span): number | undefined {
    const { file, line, endLine } = locate(span);
    if (!this.touched.has(file)) return undefined;
    const lines = this.#linesOf(span.file);
    for (let number = line; number <= endLine; number += 1) if (!lines || lines.has(number)) return number;
    return undefined;
  }

  touches(span: Span): boolean {
    return this.firstIn(span) !== undefined;
  }

  /** The changed line of a touched file that is nearest to this one. */
  nearest(file: SourceFile, line: number): Span | undefined {
    const lines = [...(this.#linesOf(file) ?? [line])].sort((a, b) => Math.abs(a - line) - Math.abs(b - line));
    return lines[0] === undefined ? undefined : file.lineSpan(Math.max(1, lines[0]));
  }

  #linesOf(file: SourceFile): ReadonlySet<number> | undefined {
    if (!this.#byPath.has(file.path)) this.#byPath.set(file.path, this.#diff(file));
    return this.#byPath.get(file.path);
  }

  /** Undefined when all of it is new. */
  #diff(file: SourceFile): Set<number> | undefined {
    const old = this.base?.get(file.path);
    if (!(old instanceof SourceFile)) return undefined;
    const parts = diffLines(old.text, file.text, { maxEditLength: LONGEST_DIFF, ignoreWhitespace: true });
    if (!parts) return undefined;
    const lines = new Set<number>();
    let last = 0;
    for (const [index, { added, removed, count }] of parts.entries()) {
      if (removed && !parts[index + 1]?.added) lines.add(last);
      if (added) for (let offset = 1; offset <= count; offset += 1) lines.add(last + offset);
      if (!removed) last += count;
    }
    return lines;
  }
}
