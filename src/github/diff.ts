import { parsePatch } from "diff";

/** One entry of GitHub's list of a pull request's files. */
export interface ChangedFile {
  readonly filename: string;
  readonly status: string;
  readonly previous_filename?: string | undefined;
  readonly patch?: string | undefined;
}

export interface HeadRow {
  readonly text: string;
  /** Rows share a run when nothing parts them: no deleted row, and no gap between hunks. */
  readonly run: number;
}

/** The lines of a file that a pull request shows, which are the only ones that can take a comment. */
export interface FileDiff {
  readonly path: string;
  readonly basePath: string;
  /** Added and context rows, by head line. */
  readonly shown: ReadonlyMap<number, HeadRow>;
  /** Base lines. */
  readonly deleted: ReadonlySet<number>;
}

/** By head path. Files for which GitHub gives no patch are left out. */
export type Diff = ReadonlyMap<string, FileDiff>;

export function parseDiff(files: readonly ChangedFile[]): Diff {
  const diff = new Map<string, FileDiff>();
  for (const { filename, status, previous_filename, patch } of files) {
    const rows = patch ? parseRows(patch) : undefined;
    const basePath = (status === "renamed" && previous_filename) || filename;
    if (rows) diff.set(filename, { path: filename, basePath, ...rows });
  }
  return diff;
}

function parseRows(patch: string): Pick<FileDiff, "shown" | "deleted"> | undefined {
  let hunks: ReturnType<typeof parsePatch>[number]["hunks"];
  try {
    hunks = parsePatch(patch).flatMap((file) => file.hunks);
  } catch {
    // A patch that was cut short vouches for no anchor.
    return undefined;
  }
  const shown = new Map<number, HeadRow>();
  const deleted = new Set<number>();
  let run = 0;
  for (const { oldStart, newStart, lines } of hunks) {
    let baseLine = oldStart;
    let headLine = newStart;
    run++;
    for (const row of lines) {
      if (row.startsWith("\\")) continue;
      if (row.startsWith("-")) {
        deleted.add(baseLine++);
        run++;
        continue;
      }
      if (!row.startsWith("+")) baseLine++;
      const text = row.slice(1).replace(headLine === 1 ? /^\uFEFF|\r$/g : /\r$/, "");
      shown.set(headLine++, { text, run });
    }
  }
  return { shown, deleted };
}
