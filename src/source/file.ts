import type { Location } from "../report.ts";

export type Side = "base" | "head";

/** Half-open UTF-16 offsets. */
export interface Range {
  readonly start: number;
  readonly end: number;
}

export interface Span extends Range {
  readonly file: SourceFile;
}

/** A file's text, with its line endings and the byte order mark of UTF-8. */
export class SourceFile {
  #lineStarts: number[] | undefined;

  constructor(
    readonly path: string,
    readonly text: string,
    readonly side: Side,
    /** The text as UTF-8 is the very bytes that were saved, so writing it back loses nothing. */
    readonly isLossless: boolean = true,
  ) {}

  span({ start, end }: Range): Span {
    return { file: this, start, end };
  }

  /** Counted from 1. */
  lineAt(offset: number): number {
    const starts = this.#starts();
    return lastIndexAtOrBefore(starts.length, (index) => starts[index] as number, offset) + 1;
  }

  /** Without its line ending. */
  line(number: number): string {
    const starts = this.#starts();
    return this.text.slice(starts[number - 1] ?? this.text.length, starts[number]).replace(/\r?\n$/, "");
  }

  lineSpan(number: number): Span {
    const start = this.#starts()[number - 1] ?? this.text.length;
    return { file: this, start, end: start + this.line(number).length };
  }

  #starts(): number[] {
    this.#lineStarts ??= [0, ...Array.from(this.text.matchAll(/\n/g), (match) => match.index + 1)];
    return this.#lineStarts;
  }
}

/** Binary search over ascending offsets. */
export function lastIndexAtOrBefore(length: number, offsetAt: (index: number) => number, offset: number): number {
  let [low, high] = [0, length - 1];
  while (low < high) {
    const middle = (low + high + 1) >> 1;
    if (offsetAt(middle) <= offset) low = middle;
    else high = middle - 1;
  }
  return low;
}

export function textOf({ file, start, end }: Span): string {
  return file.text.slice(start, end);
}

/** Equal for spans that start at the same place, on whichever side. */
export function positionOf({ file, start }: Span): string {
  return `${start} ${file.path}`;
}

export function contains(outer: Span, inner: Span): boolean {
  return outer.file.path === inner.file.path && outer.start <= inner.start && inner.end <= outer.end;
}

export function locate({ file, start, end }: Span): Location {
  return { file: file.path, line: file.lineAt(start), endLine: file.lineAt(Math.max(start, end - 1)) };
}

export function lineStart(text: string, offset: number): number {
  const start = offset === 0 ? 0 : text.lastIndexOf("\n", offset - 1) + 1;
  return start === 0 && text.startsWith("\uFEFF") ? 1 : start;
}

/** The offset of the line's ending, or of the end of the text. */
export function lineEnd(text: string, offset: number): number {
  const newline = text.indexOf("\n", offset);
  if (newline < 0) return text.length;
  return newline > offset && text[newline - 1] === "\r" ? newline - 1 : newline;
}

export function firstLineOf(span: Span): Span {
  return { ...span, end: Math.min(span.end, lineEnd(span.file.text, span.start)) };
}

export function lastLineOf(span: Span): Span {
  return { ...span, start: Math.max(span.start, lineStart(span.file.text, span.end - 1)) };
}

/** Text that is not what its language allows, or is past a limit. */
export class ParseError extends Error {
  constructor(
    message: string,
    readonly offset: number,
  ) {
    super(message);
  }
}
