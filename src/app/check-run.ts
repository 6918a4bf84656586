import { exitStatus } from "../config/overrides.ts";
import { annotationOf } from "../github/annotation.ts";
import type { Repository } from "../github/client.ts";
import { MAX_BODY_BYTES } from "../github/comment.ts";
import type { Inspection } from "../github/inspect.ts";
import type { Plan } from "../github/plan.ts";
import { renderSummary } from "../github/summary.ts";
import { verdict } from "../output/summary.ts";
import { code } from "../text/markdown.ts";
import { idOf, type Subject, subjectOf } from "./job.ts";

const NAME = "kubesnag";
const MAX_ANNOTATIONS = 50;
const LEVELS = { error: "failure", warning: "warning", notice: "notice" } as const;

/** A check run is created already completed, so that a crash cannot leave one running for ever. */
export async function reportResult(
  { writer, name }: Repository,
  subject: Subject,
  { result, config, commits, notes: own }: Inspection,
  standings: Plan["standings"],
  notes: readonly string[],
): Promise<void> {
  const annotations = result.findings
    .filter(({ side, fingerprint }) => side === "head" && !standings.has(fingerprint))
    .slice(0, MAX_ANNOTATIONS)
    .map((finding) => ({
      path: finding.file,
      start_line: finding.line,
      end_line: finding.endLine,
      annotation_level: LEVELS[finding.severity],
      ...annotationOf(finding),
    }));
  const passed = result.skipped.some(({ kind }) => kind === "failed") ? "neutral" : "success";
  await writer.checks.create({
    ...name,
    ...completed(subject, commits.head),
    conclusion: exitStatus(result, config.failOn) === 0 ? passed : "failure",
    output: {
      title: verdict(result),
      summary: renderSummary(result, { maxBytes: MAX_BODY_BYTES, notes: [...own, ...notes] }),
      annotations,
    },
  });
}

export async function reportFailure(
  { writer, name }: Repository,
  subject: Subject,
  head: string,
  reason: string,
): Promise<void> {
  await writer.checks.create({
    ...name,
    ...completed(subject, head),
    conclusion: "failure",
    output: { title: "Could not run", summary: `Nothing was checked: ${code(reason)}` },
  });
}

/** What our check runs on a commit were about. */
export async function subjectsChecked({ reader, name }: Repository, head: string, appId: number): Promise<Subject[]> {
  const { data } = await reader.checks.listForRef({ ...name, ref: head, check_name: NAME, app_id: appId });
  return data.check_runs.flatMap((run) => subjectOf(run.external_id) ?? []);
}

function completed(subject: Subject, head: string): { name: string; head_sha: string; [field: string]: string } {
  return { name: NAME, head_sha: head, external_id: idOf(subject), status: "completed" };
}
