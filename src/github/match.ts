import { posix } from "node:path";
import type { DetailedFinding } from "../review/result.ts";
import type { PostedComment } from "./posted.ts";

export interface Matches {
  readonly commentOf: ReadonlyMap<DetailedFinding, PostedComment>;
  /** Open comments whose finding is no longer reported. */
  readonly unmatched: readonly PostedComment[];
}

/** Pairs findings with the open comments that already tell of them. */
export function matchComments(
  findings: readonly DetailedFinding[],
  comments: readonly PostedComment[],
  headPaths: ReadonlySet<string>,
): Matches {
  const open = comments.filter(({ marker }) => marker.state === "open");
  const commentOf = new Map<DetailedFinding, PostedComment>();
  for (const finding of findings) {
    const comment = open.find(({ marker }) => marker.fingerprint === finding.fingerprint);
    if (comment) commentOf.set(finding, comment);
  }

  const reported = new Set(findings.map(({ fingerprint }) => fingerprint));
  const unmatched = new Set(open.filter(({ marker }) => !reported.has(marker.fingerprint)));
  for (const finding of findings) {
    if (commentOf.has(finding)) continue;
    // The same mistake in a sibling folder is a new finding, unless the old file has gone.
    const moved = [...unmatched].filter(
      ({ marker }) =>
        marker.identity === finding.identity && (marker.file === finding.file || !headPaths.has(marker.file)),
    );
    const fileName = posix.basename(finding.file);
    const comment = moved.find(({ marker }) => posix.basename(marker.file) === fileName) ?? moved[0];
    if (!comment) continue;
    commentOf.set(finding, comment);
    unmatched.delete(comment);
  }
  return { commentOf, unmatched: [...unmatched] };
}
