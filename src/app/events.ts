import type { Probot } from "probot";
import { JOB_VERSION, type Job, type Subject, subjectOf } from "./job.ts";

interface Origin {
  readonly installation?: { readonly id: number };
  readonly repository: { readonly name: string; readonly owner: { readonly login: string } | null };
}

interface Checked {
  readonly head_sha: string;
  readonly pull_requests?: readonly { readonly number: number }[];
}

/** Events come late, twice and out of order, so each means only "look at this again". */
export function queueEvents(probot: Probot, enqueue: (job: Job) => Promise<void>): void {
  const queue = async ({ installation, repository }: Origin, ...subjects: readonly Subject[]): Promise<void> => {
    if (!installation || !repository.owner) return;
    const origin = { installation: installation.id, owner: repository.owner.login, repo: repository.name };
    for (const subject of subjects) await enqueue({ version: JOB_VERSION, ...origin, subject });
  };

  probot.on(["pull_request.opened", "pull_request.reopened", "pull_request.synchronize"], ({ payload }) =>
    queue(payload, { kind: "pull", number: payload.pull_request.number }),
  );
  probot.on("pull_request.edited", async ({ payload }) => {
    if (payload.changes?.base) await queue(payload, { kind: "pull", number: payload.pull_request.number });
  });
  probot.on("merge_group.checks_requested", ({ payload }) => {
    const { base_sha, head_sha } = payload.merge_group;
    return queue(payload as Origin, { kind: "merge-group", base: base_sha, head: head_sha });
  });
  probot.on("check_run.rerequested", ({ payload }) => {
    const subject = subjectOf(payload.check_run.external_id);
    return queue(payload, ...(subject ? [subject] : subjectsOf(payload.check_run)));
  });
  probot.on("check_suite.rerequested", ({ payload }) => queue(payload, ...subjectsOf(payload.check_suite)));
}

/** GitHub names no pull request for a commit from a fork or a merge queue. */
function subjectsOf({ head_sha, pull_requests = [] }: Checked): Subject[] {
  if (pull_requests.length === 0) return [{ kind: "rerun", head: head_sha }];
  return pull_requests.map(({ number }) => ({ kind: "pull", number }));
}
