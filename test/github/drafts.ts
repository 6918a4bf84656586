// Plans a first review in memory, with no server and no git.
import { structuredPatch } from "diff";
import { parseDiff } from "../../src/github/diff.ts";
import { planComments } from "../../src/github/plan.ts";
import { committed } from "./stand-in/suggestions.ts";
import { result } from "./support.ts";

export function changedFile(filename: string, base: string, head: string, fields = {}) {
  const patch = structuredPatch("", "", base, head, "", "", { context: 3 })
    .hunks.flatMap((h) => [`@@ -${h.oldStart},${h.oldLines} +${h.newStart},${h.newLines} @@`, ...h.lines])
    .join("\n");
  return { filename, status: "modified", patch, ...fields };
}

export function drafts(files, findings, fields = {}) {
  const inspection = { result: result(findings, fields), config: {}, commits: { head: "f".repeat(40) }, headPaths: [] };
  return planComments(inspection, parseDiff(files), []).create;
}

export function changedFiles(base, head) {
  const paths = Object.keys({ ...base, ...head }).filter((path) => base[path] !== head[path]);
  return paths.map((path) => changedFile(path, base[path] ?? "", head[path] ?? ""));
}

/** The head after the drafts' suggestions are committed in one batch. */
export function afterCommitting(chosen, files, head) {
  const comments = chosen.map(({ anchor: { file, on, line, endLine }, body }) => ({
    path: file,
    side: on,
    start_line: line,
    line: endLine,
    body,
  }));
  const patchOf = (path: string) => files.find(({ filename }) => filename === path)?.patch;
  return { ...head, ...committed(comments, (path) => ({ text: head[path], patch: patchOf(path) })) };
}
