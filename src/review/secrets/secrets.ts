import { groupBy } from "../../group-by.ts";
import type { Root } from "../../objects/root.ts";
import type { Location } from "../../report.ts";
import { locate, type SourceFile, type Span, textOf } from "../../source/file.ts";
import { sensitiveValues, showsAny, withoutTexts } from "./sensitive.ts";
import { secretSpans } from "./sources.ts";

export const MASK = "(hidden)";

/** Where the values of Secrets and of sensitive variables are written. No output may repeat those stretches. */
export class Secrets {
  readonly #byFile: ReadonlyMap<string, readonly Span[]>;

  readonly #sensitive: readonly string[];

  constructor(roots: readonly Root[]) {
    const sensitive = roots.map(sensitiveValues);
    this.#sensitive = [...new Set(sensitive.flatMap(({ texts }) => texts))];
    const all = [...secretSpans(roots.flatMap(({ objects }) => objects)), ...sensitive.flatMap(({ spans }) => spans)];
    const spans = new Map(all.map((it) => [`${it.start} ${it.end} ${keyOf(it.file)}`, it]));
    this.#byFile = groupBy(spans.values(), ({ file }) => keyOf(file));
  }

  isSensitive(text: string): boolean {
    return showsAny(text, this.#sensitive);
  }

  withoutSensitive(markdown: string): string {
    return withoutTexts(markdown, this.#sensitive, "(sensitive)");
  }

  /** For text that was put together from the files, such as an expression that is repeated elsewhere. */
  withoutValues(text: string): string {
    const written = [...this.#byFile.values()]
      .flat()
      .map(textOf)
      .filter((it) => it.startsWith('"'));
    const values = [...written, ...this.#sensitive.map((it) => JSON.stringify(it))];
    return values.reduce((rest, value) => rest.replaceAll(value, MASK), text);
  }

  linesIn(path: string): Location[] {
    return (this.#byFile.get(keyOf({ side: "head", path })) ?? []).map(locate);
  }

  touches({ file, line, endLine }: Location): boolean {
    return this.linesIn(file).some((secret) => secret.line <= endLine && line <= secret.endLine);
  }

  /** The line up to its first secret. */
  masked(file: SourceFile, number: number): string {
    const line = file.lineSpan(number);
    const inside = (this.#byFile.get(keyOf(file)) ?? []).filter(
      ({ start, end }) => start < line.end && line.start < end,
    );
    if (inside.length === 0) return textOf(line);
    const start = inside.reduce((first, span) => Math.min(first, span.start), line.end);
    return file.text.slice(line.start, start) + MASK;
  }
}

function keyOf({ side, path }: Pick<SourceFile, "side" | "path">): string {
  return `${side} ${path}`;
}
