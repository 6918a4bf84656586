import type { Value } from "../value/value.ts";
import { isDataFile } from "./files.ts";
import type { Run } from "./run.ts";

const GAP = "\0";

/** A file that some other variable could name may be meant for something else altogether. */
export function namesAPlace(value: Value): boolean {
  return "selector" in value && /env|stage|workspace|cluster|region/i.test(value.selector ?? "");
}

/** The names that, between these two texts, give the path of a data file in the tree. */
export function fillingsOf(before: string, after: string, run: Run): string[] {
  const pattern =
    isDataFile(after) && !`${before}${after}`.includes("\n") ? run.treePath(before + GAP + after) : undefined;
  const [start = "", end] = pattern?.split(GAP) ?? [];
  if (end === undefined) return [];
  run.spend(run.snapshot.entries.size >> 4);
  return [...run.snapshot.entries.keys()]
    .filter((path) => path.startsWith(start) && path.endsWith(end))
    .map((path) => path.slice(start.length, -end.length))
    .filter((name) => /^[\w-]+$/.test(name));
}
