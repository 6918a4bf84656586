import type { Repository } from "./client.ts";
import { isForbidden } from "./failures.ts";
import type { Commits, Inspection } from "./inspect.ts";
import type { Plan } from "./plan.ts";
import { listPosted } from "./posted.ts";
import type { PullTarget } from "./publisher.ts";
import { commitsOf, readPull, readPullSince } from "./pull-commits.ts";
import { syncComments } from "./sync.ts";

export interface PullOptions {
  /** The Action inspects in its own process, the App in a bounded one. */
  inspect(commits: Commits): Promise<Inspection>;
  /** The token's owner, in case GitHub will not say. */
  assumedLogin(): Promise<string>;
  /** The head that the event names. It `isBinding` where the verdict goes to that commit, whatever the API says. */
  readonly announced?: { readonly head: string; readonly isBinding: boolean } | undefined;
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
  const { pull, mayLag } = await readPullSince(repository, number, options.announced?.head);
  const head = mayLag && options.announced?.isBinding ? options.announced.head : pull.head.sha;
  const inspection = await options.inspect(await commitsOf(repository, pull, head));
  if (pull.state === "closed") return { inspection, delivery: { kind: "closed" } };

  const pullTarget: PullTarget = {
    number,
    head,
    listPosted: () => listPosted(repository, number, options.assumedLogin),
    async assertCurrent(): Promise<void> {
      const now = await readPull(repository, number);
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
