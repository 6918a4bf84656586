import type { SourceFile, Span } from "../../source/file.ts";

/** The first line that a change edits in a file. That is in the base only if the file is deleted. */
export function firstDifference(old: SourceFile | undefined, now: SourceFile | undefined): Span | undefined {
  if (!old || !now) return (now ?? old)?.lineSpan(1);
  const last = now.lineAt(Math.max(0, now.text.length - 1));
  let line = 1;
  while (line < last && old.line(line) === now.line(line)) line += 1;
  return now.lineSpan(line);
}
