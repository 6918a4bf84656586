import { rowsBetween } from "./patch.ts";
import type { Comment } from "./pull.ts";

/** The lines of a comment's suggestion, or undefined if it has none. */
export function suggestionOf({ body }: Comment): string[] | undefined {
  const lines = body.split("\n");
  const start = lines.findIndex((line) => /^`{3,}suggestion$/.test(line));
  if (start < 0) return undefined;
  const closing = new RegExp(`^ {0,3}${lines[start].replace("suggestion", "")}\`* *$`);
  const rest = lines.slice(start + 1);
  return rest.slice(
    0,
    rest.findIndex((line) => closing.test(line)),
  );
}

/** The files that "Commit suggestions" would write. Throws where GitHub would refuse. */
export function committed(
  comments: Comment[],
  fileAt: (path: string) => { text: string; patch: string },
): Record<string, string> {
  const files: Record<string, string> = {};
  const taken = new Set<string>();
  for (const comment of comments.toSorted((a, b) => b.line - a.line)) {
    const { path, line, side, resolved } = comment;
    const start = comment.start_line ?? line;
    const replacement = suggestionOf(comment);
    if (!replacement || !line || resolved || side !== "RIGHT") throw new Error("The suggestion cannot be applied");
    if (replacement.length === 1 && replacement[0] === "") throw new Error("A single blank line is unreliable");
    if (rowsBetween(fileAt(path).patch, side, start, line).some(({ sign }) => sign === "-")) {
      throw new Error("Applying suggestions on deleted lines is not supported");
    }
    for (let number = start; number <= line; number++) {
      if (taken.has(`${path}:${number}`)) throw new Error("Only one suggestion per line can be applied in a batch");
      taken.add(`${path}:${number}`);
    }
    const text = files[path] ?? fileAt(path).text;
    const ending = text.includes("\r\n") ? "\r\n" : "\n";
    files[path] = text
      .split(ending)
      .toSpliced(start - 1, line - start + 1, ...replacement)
      .join(ending);
    if (files[path] === text) throw new Error("The suggestion changes nothing");
  }
  return files;
}
