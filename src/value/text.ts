import { LIMITS, LimitError } from "../limits.ts";
import { lastIndexAtOrBefore, type Range, type Span } from "../source/file.ts";
import { hasHole } from "./unknown.ts";
import type { Piece, Scalar, Unknown, Value } from "./value.ts";

/** A string, perhaps with holes, that remembers where each stretch of it was written. */
export interface Text {
  readonly text: string;
  readonly pieces: readonly Piece[];
  /** Why it has holes. */
  readonly reason?: string | undefined;
}

export function textAt(text: string, span: Span, assumed?: string): Text {
  const verbatim = text.length === span.end - span.start && span.file.text.startsWith(text, span.start);
  return { text, pieces: [{ offset: 0, length: text.length, span, verbatim, assumed }] };
}

/** Undefined for null and for collections. A value with no pieces of its own is placed at `span`. */
export function toText(value: Value, span: Span = value.at): Text | undefined {
  if (value.kind === "list" || value.kind === "map" || (value.kind === "scalar" && value.value === null)) return;
  const text = value.kind === "unknown" ? value.text : String(value.value);
  const reason = value.kind === "unknown" ? value.reason : undefined;
  const pieces = value.pieces ?? [{ offset: 0, length: text.length, span, verbatim: false, assumed: value.assumed }];
  return { text, pieces, reason };
}

export function fromText({ text, pieces, reason }: Text, at: Span): Scalar | Unknown {
  const origin = {
    at,
    assumed: pieces.find((piece) => piece.assumed)?.assumed,
    pieces: pieces.some((piece) => piece.verbatim) ? pieces : undefined,
  };
  if (reason !== undefined && hasHole(text)) return { kind: "unknown", text, reason, ...origin };
  return { kind: "scalar", value: text, ...origin };
}

export function checkLength(length: number): void {
  if (length > LIMITS.stringLength) throw new LimitError(`a string grows past ${LIMITS.stringLength} characters`);
}

export function joinTexts(texts: readonly Text[]): Text {
  const pieces: Piece[] = [];
  let offset = 0;
  for (const part of texts) {
    for (const piece of part.pieces) if (piece.length > 0) pieces.push({ ...piece, offset: offset + piece.offset });
    offset += part.text.length;
    checkLength(offset);
    if (pieces.length > LIMITS.collectionItems) {
      throw new LimitError(`a string is built from more than ${LIMITS.collectionItems} parts`);
    }
  }
  return { text: texts.map((part) => part.text).join(""), pieces, reason: texts.find((part) => part.reason)?.reason };
}

export function sliceText(whole: Text, start: number, end: number): Text {
  const pieces = piecesIn(whole, { start, end }).map((piece): Piece => {
    const from = Math.max(start, piece.offset);
    const length = Math.min(end, piece.offset + piece.length) - from;
    const shifted = piece.span.start + from - piece.offset;
    const span = piece.verbatim ? piece.span.file.span({ start: shifted, end: shifted + length }) : piece.span;
    return { ...piece, offset: from - start, length, span };
  });
  return { text: whole.text.slice(start, end), pieces, reason: whole.reason };
}

export interface Origin {
  readonly span: Span;
  /** The span is the stretch and nothing else, so it can be edited. */
  readonly exact: boolean;
  readonly assumed: string | undefined;
}

/** Where a stretch of the text was written. */
export function originOf(whole: Text, range: Range): Origin | undefined {
  const pieces = piecesIn(whole, range);
  const [first, last] = [pieces[0], pieces.at(-1)];
  if (!first || !last) return undefined;
  const assumed = pieces.find((piece) => piece.assumed)?.assumed;
  const start = first.span.start + (first.verbatim ? range.start - first.offset : 0);
  const end = last.verbatim ? last.span.start + range.end - last.offset : last.span.end;
  if (first.span.file !== last.span.file || end < start) return { span: first.span, exact: false, assumed };
  const exact =
    (first.verbatim || first.offset === range.start) && (last.verbatim || last.offset + last.length === range.end);
  return { span: { file: first.span.file, start, end }, exact, assumed };
}

function piecesIn({ pieces }: Text, { start, end }: Range): readonly Piece[] {
  const indexAt = (offset: number): number =>
    lastIndexAtOrBefore(pieces.length, (index) => (pieces[index] as Piece).offset, offset);
  return pieces.slice(indexAt(start), indexAt(Math.max(start, end - 1)) + 1);
}
