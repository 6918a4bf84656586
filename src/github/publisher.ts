import { setTimeout } from "node:timers/promises";
import { messageOf } from "../errors.ts";
import { plural } from "../output/summary.ts";
import type { Repository } from "./client.ts";
import { describeFailure, statusOf } from "./failures.ts";
import type { Draft } from "./placer.ts";
import type { Plan } from "./plan.ts";
import type { Posted } from "./posted.ts";

export interface PullTarget {
  readonly number: number;
  readonly head: string;
  listPosted(): Promise<Posted>;
  /** Throws if the pull request has another head by now. */
  assertCurrent(): Promise<void>;
}

const SENDS = 3;
/** Lets a write that is still being stored show up in the lists. */
const SETTLE_MS = 1500;
/** GitHub can answer 502 after storing, so the retry plugin must not resend a creation. */
const ONCE = { retries: 0 };
const RESOLVE = "mutation($id: ID!) { resolveReviewThread(input: { threadId: $id }) { thread { id } } }";

/** Makes the writes of a plan, each at most once. */
export class Publisher {
  readonly #repository: Repository;
  readonly #pull: PullTarget;

  constructor(repository: Repository, pull: PullTarget) {
    this.#repository = repository;
    this.#pull = pull;
  }

  async edit(edits: Plan["edit"]): Promise<void> {
    const { writer, name, warn } = this.#repository;
    for (const { id, body } of edits) {
      await writer.pulls.updateReviewComment({ ...name, comment_id: id, body }).catch((error) => {
        // Someone deleted it meanwhile.
        if (statusOf(error) !== 404) throw error;
        warn(describeFailure(error));
      });
    }
  }

  async resolve(threads: readonly string[]): Promise<void> {
    const { writer, warn } = this.#repository;
    try {
      for (const id of threads) await writer.graphql(RESOLVE, { id });
    } catch (error) {
      warn(`Could not resolve a thread; resolve-threads needs "contents: write". ${describeFailure(error)}`);
    }
  }

  /** Returns the drafts that GitHub took. */
  async create(drafts: readonly Draft[]): Promise<Draft[]> {
    const { writer, name, warn } = this.#repository;
    const common = { ...name, pull_number: this.#pull.number, commit_id: this.#pull.head, request: ONCE };
    const taken: Draft[] = [];
    const post = async (
      batch: readonly Draft[],
      send: (batch: readonly Draft[]) => Promise<unknown>,
    ): Promise<void> => {
      if (batch.length === 0) return;
      try {
        await this.#sendOnce(
          () => send(batch),
          (posted) => holdsAny(posted, batch),
        );
        taken.push(...batch);
      } catch (error) {
        if (!isRefusal(error)) throw error;
        if (batch.length === 1 || !blamesAnchor(error))
          return warn(`Moved ${plural(batch.length, "comment")} to the summary. ${describeFailure(error)}`);
        // One bad anchor makes GitHub refuse the whole review, and it does not say which.
        const half = Math.ceil(batch.length / 2);
        for (const part of [batch.slice(0, half), batch.slice(half)]) await post(part, send);
      }
    };

    await post(
      drafts.filter(({ anchor }) => anchor.on !== "file"),
      (batch) => {
        const body = `kubesnag has ${plural(batch.length, "new comment")} on this change.`;
        return writer.pulls.createReview({ ...common, event: "COMMENT", body, comments: batch.map(reviewComment) });
      },
    );
    // A review cannot hold a comment on a whole file.
    for (const draft of drafts.filter(({ anchor }) => anchor.on === "file")) {
      const comment = { ...reviewComment(draft), subject_type: "file" } as const;
      await post([draft], () => writer.pulls.createReviewComment({ ...common, ...comment }));
    }
    return taken;
  }

  async writeSummary(existing: Posted["summary"], body: string): Promise<void> {
    const { writer, name } = this.#repository;
    if (existing?.body === body) return;
    if (existing) {
      try {
        await writer.issues.updateComment({ ...name, comment_id: existing.id, body });
        return;
      } catch (error) {
        if (statusOf(error) !== 404) throw error;
      }
    }
    await this.#sendOnce(
      () => writer.issues.createComment({ ...name, issue_number: this.#pull.number, body, request: ONCE }),
      ({ summary }) => summary !== undefined,
    );
  }

  async #sendOnce(send: () => Promise<unknown>, isStored: (posted: Posted) => boolean): Promise<void> {
    for (let sent = 1; ; sent++) {
      try {
        await send();
        return;
      } catch (error) {
        if (!isRefusal(error)) throw error;
        await setTimeout(SETTLE_MS);
        if (isStored(await this.#pull.listPosted())) return;
        await this.#pull.assertCurrent();
        // A 422 can mean "too quickly", which a second try cures; a bad anchor stays bad.
        if (sent >= (statusOf(error) === 422 ? 2 : SENDS)) throw error;
      }
    }
  }
}

/** A 422, an outage or a lost connection: not the token's fault, and it may or may not have been stored. */
function isRefusal(error: unknown): boolean {
  const status = statusOf(error) ?? 0;
  return status === 422 || status >= 500;
}

function blamesAnchor(error: unknown): boolean {
  return statusOf(error) === 422 && !/too quickly|commit_?o?id/i.test(messageOf(error));
}

function holdsAny({ comments }: Posted, drafts: readonly Draft[]): boolean {
  return comments.some(
    ({ marker }) => marker.state === "open" && drafts.some(({ finding }) => finding.fingerprint === marker.fingerprint),
  );
}

interface ReviewComment {
  path: string;
  body: string;
  line?: number;
  side?: "LEFT" | "RIGHT";
  start_line?: number;
  start_side?: "LEFT" | "RIGHT";
}

function reviewComment({ anchor, body }: Draft): ReviewComment {
  if (anchor.on === "file") return { path: anchor.file, body };
  const start = anchor.line < anchor.endLine && { start_line: anchor.line, start_side: anchor.on };
  return { path: anchor.file, body, line: anchor.endLine, side: anchor.on, ...start };
}
