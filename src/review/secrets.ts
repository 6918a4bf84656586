import { groupBy } from "../group-by.ts";
import type { KubeObject } from "../kubernetes/object.ts";
import type { Location } from "../report.ts";
import { locate, type SourceFile, type Span, textOf } from "../source/file.ts";
import { isModuleFile } from "../terraform/files.ts";
import { inputsOf } from "../terraform/inputs.ts";
import type { Cursor } from "../value/cursor.ts";

const SECRET_FIELDS = ["data", "binary_data", "data_wo", "binary_data_wo", "stringData"];
const MASK = "(hidden)";
/** Quoted text that names a file or a key, and so is no value. */
const NAMING_STRING = /\b(?:file\w*|templatefile)\(\s*"(?:\$\{[^}]*\}|[^"])*"|\[\s*"[^"]*"\s*\]|"(?:\$\{[^}"]*\})*"/g;

/** Where the values of Secrets are written. No output may repeat those stretches. */
export class Secrets {
  readonly #byFile: ReadonlyMap<string, readonly Span[]>;

  constructor(objects: readonly KubeObject[]) {
    this.#byFile = groupBy(objects.flatMap(secretSpans), ({ file }) => `${file.side} ${file.path}`);
  }

  linesIn(path: string): Location[] {
    return (this.#byFile.get(`head ${path}`) ?? []).map(locate);
  }

  touches({ file, line, endLine }: Location): boolean {
    return this.linesIn(file).some((secret) => secret.line <= endLine && line <= secret.endLine);
  }

  /** The line up to its first secret. */
  masked(file: SourceFile, number: number): string {
    const line = file.lineSpan(number);
    const inside = (this.#byFile.get(`${file.side} ${file.path}`) ?? []).filter(
      ({ start, end }) => start < line.end && line.start < end,
    );
    if (inside.length === 0) return textOf(line);
    const start = inside.reduce((first, span) => Math.min(first, span.start), line.end);
    return file.text.slice(line.start, start) + MASK;
  }
}

function secretSpans(object: KubeObject): Span[] {
  if (!object.kind?.startsWith("Secret") || (object.form !== "typed" && object.kind !== "Secret")) return [];
  const places = SECRET_FIELDS.map((name) => object.body.field(name)).filter((place) => !place.isAbsent);
  const written = places.flatMap(valueSpans);
  const inputs =
    object.form === "yaml"
      ? []
      : inputsOf(object.module, written).filter(({ span }) => !textOf(span).startsWith("module"));
  const afterName = ({ span }: { readonly span: Span }): Span => ({
    ...span,
    start: span.start + textOf(span).search(/(?<==\s*)\S|$/),
  });
  return [...written, ...inputs.map(afterName)].filter(holdsLiteral);
}

function valueSpans(place: Cursor): Span[] {
  const leaves = place.map?.style && !place.map.rest ? place.fields() : [place, ...place.fields()];
  return leaves.flatMap(({ entry, value }) => [entry?.value ?? [], value?.at ?? []].flat());
}

function holdsLiteral(span: Span): boolean {
  const text = textOf(span);
  if (!isModuleFile(span.file.path)) return !/^["']?\$\{[^}"]*\}["']?$/.test(text);
  // In a heredoc a plain word is a value too, so only references and calls are let through.
  const rest = text.replace(NAMING_STRING, "");
  return (
    /["']|<<|(^|\()\s*\d/.test(rest) ||
    (rest !== "" && !/^(var|local|each|data|module|ephemeral|\w+_\w+)\.|^[\w:]+\(/.test(text))
  );
}
