import type { Repository } from "./client.ts";
import { isForbidden } from "./failures.ts";
import type { Commits, Inspection } from "./inspect.ts";
import type { Plan } from "./plan.ts";
import { listPosted } from "./posted.ts";
import type { PullTarget } from "./publisher.ts";
import { syncComments } from "./sync.ts";

export interface PullOptions {
  /** The Action inspects in its own process, the App in a bounded one. */
  inspect(commits: Commits): Promise<Inspection>;
  /** The token's owner, in case GitHub will not say. */
  assumedLogin(): Promise<string>;
}

export type Delivery =
  | { readonly kind: "posted"; readonly standings: Plan["standings"] }
  | { readonly kind: "closed" | "superseded" | "read-only" }
  | { readonly kind: "failed"; readonly error: unknown };

export interface PullOutcome {
  readonly inspection: Inspection;
  readonly delivery: Delivery;
}

class Superseded extends Error {}

/**
 * Reviews a pull request as it is now and updates its comments. Running it again posts nothing twice. It rejects only
 * when there is no result; trouble with commenting is told in `delivery`.
 */
export async function reviewPullRequest(
  repository: Repository,
  number: number,
  options: PullOptions,
): Promise<PullOutcome> {
  const { reader, name } = repository;
  const { data: pull } = await reader.pulls.get({ ...name, pull_number: number });
  const [target, head] = [pull.base.sha, pull.head.sha];
  // base.sha is a snapshot of the target branch: comparing with it would blame this change for other people's.
  const { data: comparison } = await reader.repos.compareCommitsWithBasehead({
    ...name,
    basehead: `${target}...${head}`,
    per_page: 1,
  });
  const inspection = await options.inspect({ target, head, mergeBase: comparison.merge_base_commit.sha });
  if (pull.state === "closed") return { inspection, delivery: { kind: "closed" } };

  const pullTarget: PullTarget = {
    number,
    head,
    listPosted: () => listPosted(repository, number, options.assumedLogin),
    async assertCurrent(): Promise<void> {
      const { data: now } = await reader.pulls.get({ ...name, pull_number: number });
      if (now.head.sha !== head || now.base.ref !== pull.base.ref) throw new Superseded();
    },
  };
  return { inspection, delivery: await deliver(repository, pullTarget, inspection) };
}

async function deliver(repository: Repository, pull: PullTarget, inspection: Inspection): Promise<Delivery> {
  try {
    return { kind: "posted", standings: await syncComments(repository, pull, inspection) };
  } catch (error) {
    if (error instanceof Superseded) return { kind: "superseded" };
    return isForbidden(error) ? { kind: "read-only" } : { kind: "failed", error };
  }
}
