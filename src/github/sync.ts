import { hintsOf, plural } from "../output/summary.ts";
import type { Repository } from "./client.ts";
import { MAX_BODY_BYTES } from "./comment.ts";
import { type Diff, parseDiff } from "./diff.ts";
import { describeFailure, rateLimitSeconds } from "./failures.ts";
import type { Inspection } from "./inspect.ts";
import { writeMarker } from "./marker.ts";
import type { Draft } from "./placer.ts";
import { type Plan, planComments, standingOf } from "./plan.ts";
import { linksOf } from "./posted.ts";
import { Publisher, type PullTarget } from "./publisher.ts";
import { renderSummary } from "./summary.ts";

const MAX_LISTED_FILES = 3000;

/** Brings a pull request's comments in line with an inspection. Returns how each finding stands afterwards. */
export async function syncComments(
  repository: Repository,
  pull: PullTarget,
  inspection: Inspection,
): Promise<Plan["standings"]> {
  const { result } = inspection;
  const { diff, notes } = result.findings.length > 0 ? await loadDiff(repository, pull.number) : NO_DIFF;
  const posted = await pull.listPosted();
  const told = [result.findings, result.addedIgnores, result.ignored, result.failedRules, hintsOf(result)];
  const wantsSummary = told.some((it) => it.length > 0) || posted.summary !== undefined;
  if (!wantsSummary && posted.comments.length === 0) return new Map();
  // The list of files takes no commit, so only this shows that it belongs to the analysed head.
  await pull.assertCurrent();

  const plan = planComments(inspection, diff, posted.comments);
  const publisher = new Publisher(repository, pull);
  await publisher.resolve(plan.resolve);
  await publisher.edit(plan.edit);
  const standings = new Map(plan.standings);
  const created = await publisher.create(plan.create);
  for (const draft of created) standings.set(draft.finding.fingerprint, standingOf(draft));

  if (wantsSummary) {
    const unverified = `${plural(plan.unverified, "earlier comment")} could not be checked again and may still apply.`;
    // A summary without links is better than none.
    const added = await linksToNew(repository, pull.number, created).catch(() => []);
    const summary = renderSummary(result, {
      maxBytes: MAX_BODY_BYTES,
      standings,
      links: new Map([...linksOf(posted), ...added]),
      notes: [...inspection.notes, ...notes, ...(plan.unverified > 0 ? [unverified] : [])],
    });
    await publisher.writeSummary(posted.summary, `${writeMarker({ kind: "summary" })}\n\n${summary}`);
  }
  return standings;
}

interface LoadedDiff {
  readonly diff: Diff;
  readonly notes: readonly string[];
}

const NO_DIFF: LoadedDiff = { diff: new Map(), notes: [] };

/** The analysis compares whole trees, so a diff that is partial or missing costs only the inline comments. */
async function loadDiff({ reader, name, warn }: Repository, number: number): Promise<LoadedDiff> {
  try {
    const files = await reader.paginate(reader.pulls.listFiles, { ...name, pull_number: number, per_page: 100 });
    const capped = "GitHub lists only the first 3,000 files of a change. The rest were reviewed, but take no comments.";
    return { diff: parseDiff(files), notes: files.length >= MAX_LISTED_FILES ? [capped] : [] };
  } catch (error) {
    if (rateLimitSeconds(error) !== undefined) throw error;
    warn(describeFailure(error));
    return { ...NO_DIFF, notes: ["GitHub did not give the diff, so new findings appear only here."] };
  }
}

/** The answer to a review does not name its comments, so they are found by their text. */
async function linksToNew(
  { reader, name }: Repository,
  number: number,
  drafts: readonly Draft[],
): Promise<[string, string][]> {
  const comments =
    drafts.length > 0
      ? await reader.paginate(reader.pulls.listReviewComments, { ...name, pull_number: number, per_page: 100 })
      : [];
  return drafts.flatMap(({ finding, body }): [string, string][] => {
    const link = comments.findLast((it) => it.body.trim() === body.trim())?.html_url;
    return link ? [[finding.fingerprint, link]] : [];
  });
}
