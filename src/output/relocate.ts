import type { Affected } from "../report.ts";
import type { DetailedFix, ReviewResult } from "../review/result.ts";

/** The same result with every path renamed. */
export function relocate(result: ReviewResult, rename: (path: string) => string): ReviewResult {
  const move = <Place extends { readonly file: string }>(place: Place): Place => ({
    ...place,
    file: rename(place.file),
  });
  const moveRoot = (it: Affected): Affected => ({ ...it, root: rename(it.root) || "." });
  const moveFix = (fix: DetailedFix): DetailedFix => ({ ...fix, edits: fix.edits.map(move) });
  return {
    ...result,
    findings: result.findings.map((finding) => ({
      ...move(finding),
      affects: finding.affects.map(moveRoot),
      fix: finding.fix && moveFix(finding.fix),
      otherFixes: finding.otherFixes.map(moveFix),
      related: finding.related.map(move),
    })),
    skipped: result.skipped.map(move),
    ignored: result.ignored.map((it) => ({ ...move(it), affects: it.affects.map(moveRoot) })),
    addedIgnores: result.addedIgnores.map(move),
    incomplete: result.incomplete.map(rename),
    secretLines: result.secretLines.map(move),
  };
}
