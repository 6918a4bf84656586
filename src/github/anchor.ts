import type { Location } from "../report.ts";
import type { DetailedFinding, DetailedFix } from "../review/result.ts";
import type { Diff } from "./diff.ts";

/** Where a comment stands. `file` is always the pull request's name for the file, also on the left side. */
export type Anchor = ({ readonly on: "RIGHT" | "LEFT" } & Location) | { readonly on: "file"; readonly file: string };

export function fixesOf(finding: DetailedFinding): DetailedFix[] {
  return finding.fix ? [finding.fix, ...finding.otherFixes] : [...finding.otherFixes];
}

/** The best place for a comment without a suggestion: the finding, what led to it, its fix, or one of their files. */
export function anchorFor(finding: DetailedFinding, diff: Diff): Anchor | undefined {
  const baseFile = finding.side === "base" ? [...diff.values()].find((f) => f.basePath === finding.file) : undefined;
  const deleted = baseFile && firstWithin(baseFile.deleted, finding);
  if (baseFile && deleted) return { on: "LEFT", file: baseFile.path, line: deleted, endLine: deleted };

  const places = [
    ...(finding.side === "head" ? [finding] : []),
    ...finding.related,
    ...fixesOf(finding).flatMap((fix) => fix.edits),
  ];
  for (const place of places) {
    const line = firstWithin(diff.get(place.file)?.shown.keys() ?? [], place);
    if (line) return { on: "RIGHT", file: place.file, line, endLine: line };
  }
  const file = baseFile?.path ?? places.find((place) => diff.has(place.file))?.file;
  return file === undefined ? undefined : { on: "file", file };
}

function firstWithin(lines: Iterable<number>, { line, endLine }: Location): number | undefined {
  for (const candidate of lines) if (candidate >= line && candidate <= endLine) return candidate;
  return undefined;
}
