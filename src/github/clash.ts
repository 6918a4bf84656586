import type { Diff } from "./diff.ts";
import { overlaps, type Splice, type Suggestion, splicesOf } from "./suggestion.ts";

export interface PlacedSuggestion {
  readonly suggestion: Suggestion;
  /** The resource or object that it mends. */
  readonly address: string;
}

/** A line's indentation and the argument, block or key that it starts. */
const KEY = /^\s*["']?[\w./-]+["']?(?=\s*[=:{])/;

/** Each fix was verified alone. Whether committing both could give text that neither was checked for. */
export function clash(a: PlacedSuggestion, b: PlacedSuggestion, diff: Diff): boolean {
  if (a.suggestion.file !== b.suggestion.file) return false;
  if (overlaps(a.suggestion, b.suggestion)) return true;
  return splicesOf(a.suggestion.fix).some((one) =>
    splicesOf(b.suggestion.fix).some(
      (other) =>
        meetAtOneGap(one, other) || (a.address === b.address && addOneKeyTwice(one, other, a.suggestion.file, diff)),
    ),
  );
}

/** Two insertions at one gap can lean on different neighbours, but their order and nesting would be left to chance. */
function meetAtOneGap(a: Splice, b: Splice): boolean {
  const growths = [a, b].map(({ before, after }) => after.length - before.length);
  return Math.max(a.start, b.start) <= Math.min(a.end, b.end) && !growths.includes(0) && Math.max(...growths) > 0;
}

/** Two places count as one block unless the diff shows a line between them that is indented less. */
function addOneKeyTwice(a: Splice, b: Splice, file: string, diff: Diff): boolean {
  const shared = addedKeys(a).filter((key) => addedKeys(b).includes(key));
  if (shared.length === 0) return false;
  const [from, to] = [Math.min(a.end, b.end), Math.max(a.start, b.start)];
  const between = [...(diff.get(file)?.shown ?? [])].filter(
    ([line, { text }]) => line >= from && line < to && text.trim(),
  );
  return shared.some((key) => between.every(([, { text }]) => text.search(/\S/) >= key.search(/\S/)));
}

function addedKeys({ before, after }: Splice): string[] {
  const keysOf = (lines: readonly string[]): string[] => lines.flatMap((line) => KEY.exec(line)?.[0] ?? []);
  return keysOf(after).filter((key) => !keysOf(before).includes(key));
}
