import { ParseError, type Span } from "../../source/file.ts";
import type { YamlDocument } from "../../syntax/yaml/parse.ts";
import type { Dialect } from "../../syntax/yaml/scalars.ts";
import { originOf, type Text } from "../../value/text.ts";
import { failure, unknown } from "../../value/unknown.ts";
import { assume, type Split, type Unknown, type YamlFault } from "../../value/value.ts";
import type { Call } from "./arguments.ts";

const DASHES = "---";

/** Lets a decoder tell, however the parts are trimmed or sorted on the way, where each was cut. */
export function rememberingSplit(parts: readonly Text[], whole: Text, separator: string, call: Span): readonly Text[] {
  if (!separator.includes(DASHES) || parts.length < 2) return parts;
  let start = 0;
  return parts.map((part) => {
    const split: Split = { call, separator, whole, start, end: start + part.text.length };
    start = split.end + separator.length;
    return { ...part, pieces: part.pieces.map((piece) => ({ ...piece, split })) };
  });
}

/** What a decoder of one document gives in place of a value, when document markers are in its way. */
export function documentFault(source: Text, dialect: Dialect, call: Call): Unknown | undefined {
  return faultIn(source, call, (documents) =>
    severalDocuments(source, dialect === "kubernetes" ? documents.filter(hasContent) : documents, call),
  );
}

/** The same for a reader that takes the first of several documents. */
export function cutFault(source: Text, call: Call): Unknown | undefined {
  return faultIn(source, call, () => undefined);
}

function faultIn(
  source: Text,
  call: Call,
  otherFault: (documents: readonly YamlDocument[]) => Unknown | undefined,
): Unknown | undefined {
  const { run } = call.scope;
  const documents = documentsOf(source.text, call);
  // Parts that have been joined again are no longer as they were cut.
  const [split, other] = new Set(source.pieces.flatMap((piece) => piece.split ?? []));
  const found = (split && !other ? splitFault(split, documents, call) : undefined) ?? otherFault(documents);
  if (!found) return undefined;
  run.hasYamlFault = true;
  return assume(found, source.pieces.find((piece) => piece.assumed)?.assumed);
}

function documentsOf(text: string, { scope }: Call): readonly YamlDocument[] {
  const documents = scope.run.parse.yaml(text);
  return documents instanceof ParseError ? [{ start: 0, root: documents }] : documents;
}

export function hasContent({ root }: YamlDocument): boolean {
  return root instanceof ParseError || root.kind !== "scalar" || root.text !== "";
}

function severalDocuments(source: Text, documents: readonly YamlDocument[], { at }: Call): Unknown | undefined {
  const [first, second, third] = documents;
  if (!first || !second) return undefined;
  const isSpare = !third && hasContent(first) && !hasContent(second) && isMarker(source.text, second.start);
  const fault: YamlFault = { kind: "several", call: at, dashes: dashesAt(source, second.start, at), isSpare };
  return { ...failure("the text holds more than one YAML document", at), fault };
}

function splitFault(split: Split, documents: readonly YamlDocument[], call: Call): Unknown | undefined {
  const { whole, separator, start, end } = split;
  const cuts = [start - separator.length, end]
    .filter((offset) => offset >= 0 && offset < whole.text.length)
    .map((offset) => offset + separator.indexOf(DASHES));
  const faultAt = (kind: YamlFault["kind"], offset: number, isSpare = false): YamlFault => ({
    kind,
    call: split.call,
    dashes: dashesAt(whole, offset, split.call),
    isSpare,
  });
  const wrong = cuts.filter((offset) => !isMarker(whole.text, offset));
  const inside = wrong.find((offset) => isInsideDocument(whole.text, offset, call));
  // Such a part may well decode, so it is no failure that `try` could catch: a value is simply cut short.
  if (inside !== undefined) {
    return { ...unknown(`${inside} ${start}`, "split() cuts a YAML document", call.at), fault: faultAt("cut", inside) };
  }
  const isBroken = wrong.length > 0 && documents.some(({ root }) => root instanceof ParseError);
  const offset = wrong[0] ?? cuts[0];
  if (offset === undefined || (documents.length > 0 && !isBroken)) return undefined;
  const fault = wrong.length > 0 ? faultAt("cut", offset) : faultAt("empty", offset, true);
  return { ...failure("split() leaves a part that is no YAML document", call.at), fault };
}

function isMarker(text: string, offset: number): boolean {
  const startsLine = offset === 0 || /[\n\uFEFF]/.test(text.charAt(offset - 1));
  return startsLine && /^---(\s|$)/.test(text.slice(offset, offset + 4));
}

function isInsideDocument(text: string, offset: number, call: Call): boolean {
  const documents = documentsOf(text, call);
  call.scope.run.spend(documents.length >> 4);
  return documents.some(({ root }) => !(root instanceof ParseError) && root.start < offset && offset < root.end);
}

function dashesAt(source: Text, start: number, fallback: Span): Span {
  return originOf(source, { start, end: start + DASHES.length })?.span ?? fallback;
}
