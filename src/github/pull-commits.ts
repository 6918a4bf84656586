import { setTimeout } from "node:timers/promises";
import type { Repository } from "./client.ts";
import { rateLimitSeconds, statusOf } from "./failures.ts";
import type { Commits } from "./inspect.ts";

/** The pauses before each further look at a pull request whose head is not the event's. */
const LAG_SECONDS = [1, 2, 4, 8];

export interface PullState {
  readonly state: string;
  readonly base: { readonly ref: string; readonly sha: string };
  readonly head: { readonly sha: string };
}

export async function readPull({ reader, name }: Repository, number: number): Promise<PullState> {
  return (await reader.pulls.get({ ...name, pull_number: number })).data;
}

/** The API can lag the event that `announced` a head. `mayLag` is true if it never showed that head or a later one. */
export async function readPullSince(
  repository: Repository,
  number: number,
  announced: string | undefined,
): Promise<{ pull: PullState; mayLag: boolean }> {
  const hasReached = async ({ head }: PullState): Promise<boolean> =>
    !announced ||
    head.sha === announced ||
    (await mergeBaseOf(repository, announced, head.sha).catch(() => undefined)) === announced;

  for (let look = 0; ; look++) {
    const pull = await readPull(repository, number);
    const mayLag = !(await hasReached(pull));
    const pause = LAG_SECONDS[look];
    if (!mayLag || pause === undefined) return { pull, mayLag };
    await setTimeout(pause * 1000);
  }
}

/** `base.sha` is the target branch as of the last push: neither the merge base nor the branch's tip. */
export async function commitsOf(repository: Repository, { base }: PullState, head: string): Promise<Commits> {
  const [target, mergeBase] = await Promise.all([tipOf(repository, base), mergeBaseOf(repository, base.sha, head)]);
  return { target, mergeBase, head };
}

async function tipOf({ reader, name }: Repository, { ref, sha }: PullState["base"]): Promise<string> {
  try {
    return (await reader.git.getRef({ ...name, ref: `heads/${ref}` })).data.object.sha;
  } catch (error) {
    // The branch of a closed pull request may have been deleted.
    if (statusOf(error) === 404) return sha;
    throw error;
  }
}

/** The first page of a comparison carries a diff, and fails when that is slow. Later pages carry none. */
async function mergeBaseOf({ reader, name }: Repository, base: string, head: string): Promise<string> {
  const comparison = { ...name, basehead: `${base}...${head}`, per_page: 1 };
  const { data } = await reader.repos
    .compareCommitsWithBasehead({ ...comparison, request: { retries: 0 } })
    .catch((error) => {
      if (rateLimitSeconds(error) !== undefined) throw error;
      return reader.repos.compareCommitsWithBasehead({ ...comparison, page: 2 });
    });
  return data.merge_base_commit.sha;
}
