// Reads patches without the product's code, so that the two cannot share a mistake.

export interface Row {
  hunk: number;
  sign: string;
  LEFT?: number;
  RIGHT?: number;
}

export function rowsOf(patch: string | undefined): Row[] {
  const rows: Row[] = [];
  let [hunk, left, right] = [0, 0, 0];
  for (const text of patch?.split("\n") ?? []) {
    const header = /^@@ -(\d+)(?:,\d+)? \+(\d+)/.exec(text);
    if (header) [hunk, left, right] = [hunk + 1, Number(header[1]), Number(header[2])];
    else if (text[0] === "-") rows.push({ hunk, sign: "-", LEFT: left++ });
    else if (text[0] === "+") rows.push({ hunk, sign: "+", RIGHT: right++ });
    else if (text[0] === " ") rows.push({ hunk, sign: " ", LEFT: left++, RIGHT: right++ });
  }
  return rows;
}

/** The rows from `start` to `end`, or undefined unless both are in one hunk. */
export function rowsBetween(patch: string | undefined, side: string, start: number, end: number): Row[] | undefined {
  const rows = rowsOf(patch);
  const [first, last] = [start, end].map((line) => rows.findIndex((row) => row[side] === line));
  return first >= 0 && last >= 0 && rows[first].hunk === rows[last].hunk ? rows.slice(first, last + 1) : undefined;
}

/** How far a patch without context moves a range, or undefined if it touches it. */
export function shiftOf(patch: string | undefined, start: number, end: number): number | undefined {
  let shift = 0;
  for (const [, from, removed = "1", added = "1"] of patch?.matchAll(/^@@ -(\d+)(?:,(\d+))? \+\d+(?:,(\d+))?/gm) ??
    []) {
    // With nothing removed, `from` is the line after which the insertion goes.
    const first = Number(from) + (removed === "0" ? 1 : 0);
    const last = first + Number(removed) - 1;
    if (last < start) shift += Number(added) - Number(removed);
    else if (first <= end) return undefined;
  }
  return shift;
}
