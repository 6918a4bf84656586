import { ignoredBy } from "../config/ignored.ts";
import type { DetailedFinding, ReviewResult } from "../review/result.ts";
import { closedBody, hasSuggestion } from "./comment.ts";
import type { Diff } from "./diff.ts";
import type { Inspection } from "./inspect.ts";
import { matchComments } from "./match.ts";
import { type Draft, Placer } from "./placer.ts";
import type { PostedComment } from "./posted.ts";

const MAX_COMMENTS = 30;
/** Each is a request, and a notification, of its own. */
const MAX_FILE_COMMENTS = 5;

/** How a finding stands in the diff. One that has no standing is told in full by the summary. */
export type Standing = "suggestion" | "comment" | "resolved";

export interface Plan {
  /** Worst first. */
  readonly create: readonly Draft[];
  readonly edit: readonly { readonly id: number; readonly body: string }[];
  /** Threads that this run closes. */
  readonly resolve: readonly string[];
  /** By fingerprint, for findings that already have a comment. */
  readonly standings: ReadonlyMap<string, Standing>;
  /** Open comments whose finding could be neither confirmed nor ruled out. */
  readonly unverified: number;
}

/** What to change so that the comments tell of these findings. Planning again afterwards gives nothing to do. */
export function planComments(inspection: Inspection, diff: Diff, comments: readonly PostedComment[]): Plan {
  const { result, config } = inspection;
  const headPaths = new Set(inspection.headPaths);
  const { commentOf, unmatched } = matchComments(result.findings, comments, headPaths);
  const placer = new Placer(result, diff);

  const unverified = unmatched.filter((comment) => mayBeHidden(comment, result, headPaths));
  for (const { anchor, body } of unverified) if (anchor?.on === "RIGHT" && hasSuggestion(body)) placer.claim(anchor);
  const gone = unmatched.filter((comment) => !unverified.includes(comment));
  const closings = gone.map((comment) => ({
    id: comment.id,
    body: closedBody(comment, closingWords(comment, inspection)),
  }));
  const openThreads = gone.flatMap(({ thread }) => (thread && !thread.isResolved ? [thread.id] : []));

  const { edits, standings } = refresh(commentOf, placer);
  return {
    create: draftNew(result.findings, commentOf, placer),
    edit: [...closings, ...edits],
    resolve: config.resolveThreads ? openThreads : [],
    standings,
    unverified: unverified.length,
  };
}

function mayBeHidden({ marker, path }: PostedComment, result: ReviewResult, headPaths: ReadonlySet<string>): boolean {
  if (result.failedRules.length > 0) return true;
  const failed = result.skipped.filter(({ kind }) => kind === "failed").map(({ file }) => file);
  const unread = [...result.incomplete, ...failed];
  // A file that has gone may have been renamed to one that failed to load.
  return unread.includes(marker.file) || unread.includes(path) || (!headPaths.has(marker.file) && unread.length > 0);
}

function closingWords({ marker }: PostedComment, { result, config, commits }: Inspection): string {
  const commit = commits.head.slice(0, 7);
  if (config.rules?.[marker.rule] === "off" || ignoredBy(config)(marker.file)) {
    return `**No longer checked** as of ${commit}: the configuration leaves out the rule or the file.`;
  }
  if (result.addedIgnores.some(({ file, rule }) => file === marker.file && rule === marker.rule)) {
    return `**Fixed or ignored** as of ${commit}: this change adds an ignore for the rule to the file.`;
  }
  if (result.ignored.some(({ fingerprint }) => fingerprint === marker.fingerprint)) {
    return `**Ignored** as of ${commit}: an ignore comment hides it.`;
  }
  if (result.skipped.some(({ file }) => file === marker.file)) {
    return `**Fixed or out of sight** as of ${commit}: no longer found, but part of the file could not be checked.`;
  }
  return `**Fixed** as of ${commit}.`;
}

function refresh(
  commentOf: ReadonlyMap<DetailedFinding, PostedComment>,
  placer: Placer,
): { edits: Plan["edit"]; standings: Plan["standings"] } {
  const edits: { id: number; body: string }[] = [];
  const standings = new Map<string, Standing>();
  // Those that hold a suggestion keep their lines.
  const pairs = [...commentOf].sort(([, a], [, b]) => Number(hasSuggestion(b.body)) - Number(hasSuggestion(a.body)));
  for (const [finding, comment] of pairs) {
    if (comment.thread?.isResolved) {
      standings.set(finding.fingerprint, "resolved");
      continue;
    }
    const draft = comment.anchor && placer.redraft(finding, comment.anchor);
    if (draft) placer.keep(draft);
    if (draft) standings.set(finding.fingerprint, standingOf(draft));
    const body = draft?.body ?? placer.outdatedBody(finding, comment.body);
    if (body !== comment.body) edits.push({ id: comment.id, body });
  }
  return { edits, standings };
}

/** Comments from earlier runs count towards the limits, or each rerun would post thirty more. */
function draftNew(
  findings: readonly DetailedFinding[],
  commentOf: ReadonlyMap<DetailedFinding, PostedComment>,
  placer: Placer,
): Draft[] {
  const spots = new Set([...commentOf.keys()].map((finding) => placer.spotOf(finding)));
  const drafts: Draft[] = [];
  const anchors: (string | undefined)[] = [];
  for (const finding of findings) {
    if (anchors.length >= MAX_COMMENTS) break;
    const posted = commentOf.get(finding);
    if (posted) {
      anchors.push(posted.anchor?.on);
      continue;
    }
    const spot = placer.spotOf(finding);
    const draft = spots.has(spot) ? undefined : placer.draft(finding);
    if (!draft) continue;
    if (draft.anchor.on === "file" && anchors.filter((on) => on === "file").length >= MAX_FILE_COMMENTS) continue;
    placer.keep(draft);
    spots.add(spot);
    anchors.push(draft.anchor.on);
    drafts.push(draft);
  }
  return drafts;
}

export function standingOf({ suggestion }: Draft): Standing {
  return suggestion ? "suggestion" : "comment";
}
