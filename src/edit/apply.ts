import { groupBy } from "../group-by.ts";
import type { Edit } from "../report.ts";

/** Line endings, and the lack of a final one, stay as they are. The edits must not overlap. */
export function applyEdits(text: string, edits: readonly Edit[]): string {
  const lines = text.split(/(?<=\n)/);
  const endingOf = (line: string | undefined): string | undefined => line?.match(/\r?\n$/)?.[0];
  for (const { line, endLine, text: replacement } of edits) {
    const ending = endingOf(lines[line - 1]) ?? endingOf(text.slice(0, text.indexOf("\n") + 1)) ?? "\n";
    const closing = endingOf(lines[endLine - 1]) ?? ending;
    lines.fill("", line - 1, endLine);
    if (replacement !== "") lines[line - 1] = replacement.replaceAll("\n", ending) + closing;
  }
  const result = lines.join("");
  return text.endsWith("\n") ? result : result.replace(/\r?\n$/, "");
}

/** The new text of each file that the edits touch. */
export function editedTexts(edits: readonly Edit[], textOf: (path: string) => string): Map<string, string> {
  return new Map(
    Array.from(
      groupBy(edits, ({ file }) => file),
      ([path, own]) => [path, applyEdits(textOf(path), own)],
    ),
  );
}

/** Lines that edits have taken. A neighbouring line counts as taken too, since alignment reaches across. */
export class LineClaims {
  readonly #taken = new Set<string>();

  /** Takes all of the edits' lines, or none. */
  claim(edits: readonly Edit[]): boolean {
    const keys = (margin: number): string[] =>
      edits.flatMap(({ file, line, endLine }) =>
        Array.from({ length: endLine - line + 1 + 2 * margin }, (_, index) => `${line - margin + index} ${file}`),
      );
    if (keys(1).some((key) => this.#taken.has(key))) return false;
    for (const key of keys(0)) this.#taken.add(key);
    return true;
  }
}
