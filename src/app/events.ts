import { JOB_VERSION, type Job, type Subject, subjectOf } from "./job.ts";

interface Checked {
  readonly head_sha: string;
  readonly external_id?: string | null;
  readonly pull_requests?: readonly { readonly number: number }[];
}

/** The parts of a webhook's body that say where to look. */
export interface Payload {
  readonly action?: string;
  readonly installation?: { readonly id: number };
  readonly repository?: { readonly name: string; readonly owner: { readonly login: string } | null };
  readonly changes?: { readonly base?: unknown };
  readonly pull_request?: { readonly number: number; readonly head?: { readonly sha: string } };
  readonly merge_group?: { readonly base_sha: string; readonly head_sha: string };
  readonly check_run?: Checked;
  readonly check_suite?: Checked;
}

/** Events come late, twice and out of order, so each means only "look at this again". */
export function jobsFor(event: string, payload: Payload): Job[] {
  const { installation, repository } = payload;
  if (!installation || !repository?.owner) return [];
  const origin = { installation: installation.id, owner: repository.owner.login, repo: repository.name };
  return subjectsOf(event, payload).map((subject) => ({ version: JOB_VERSION, ...origin, subject }));
}

function subjectsOf(event: string, payload: Payload): Subject[] {
  const { action, changes, pull_request, merge_group, check_run, check_suite } = payload;
  const pull: Subject[] = pull_request
    ? [{ kind: "pull", number: pull_request.number, ...(pull_request.head && { head: pull_request.head.sha }) }]
    : [];
  switch (`${event}.${action}`) {
    case "pull_request.opened":
    case "pull_request.reopened":
    case "pull_request.synchronize":
      return pull;
    case "pull_request.edited":
      return changes?.base ? pull : [];
    case "merge_group.checks_requested":
      return merge_group ? [{ kind: "merge-group", base: merge_group.base_sha, head: merge_group.head_sha }] : [];
    case "check_run.rerequested":
      return check_run ? subjectsToRerun(check_run) : [];
    case "check_suite.rerequested":
      return check_suite ? subjectsToRerun(check_suite) : [];
    default:
      return [];
  }
}

/** GitHub names no pull request for a commit from a fork or a merge queue. */
function subjectsToRerun({ head_sha, external_id, pull_requests = [] }: Checked): Subject[] {
  const subject = subjectOf(external_id);
  if (subject) return [subject];
  if (pull_requests.length === 0) return [{ kind: "rerun", head: head_sha }];
  return pull_requests.map(({ number }) => ({ kind: "pull", number }));
}
