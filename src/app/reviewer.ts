import type { Logger, Probot } from "probot";
import { InputError } from "../errors.ts";
import { type Access, connect, type Repository } from "../github/client.ts";
import { describeFailure, rateLimitSeconds } from "../github/failures.ts";
import type { Commits, Inspection } from "../github/inspect.ts";
import { readPull } from "../github/pull-commits.ts";
import { reviewPullRequest } from "../github/pull-request.ts";
import { reportFailure, reportResult, subjectsChecked } from "./check-run.ts";
import type { Subject } from "./job.ts";
import { JOB_VERSION, type Job, keyOf } from "./job.ts";
import type { AppSettings } from "./settings.ts";
import { RateLimited, type Workers } from "./workers.ts";

/** A longer rate limit puts the job off and frees its place. */
const MAX_WAIT_SECONDS = 10;
const TURN_MS = 1000;
const NEWER_FORMAT_MS = 60_000;
const TOKEN_MARGIN_MS = 10 * 60_000;

/** Does the App's jobs: a review, then its check run. */
export class Reviewer {
  readonly #probot: Probot;
  readonly #workers: Workers;
  readonly #settings: AppSettings;
  readonly #enqueue: (job: Job) => Promise<void>;
  readonly #running = new Set<Job>();

  constructor(probot: Probot, workers: Workers, settings: AppSettings, enqueue: (job: Job) => Promise<void>) {
    this.#probot = probot;
    this.#workers = workers;
    this.#settings = settings;
    this.#enqueue = enqueue;
  }

  /** A queue's `Handler`. */
  async handle(job: Job, lastTry: boolean): Promise<number | undefined> {
    // During an upgrade, a newer replica will take it.
    if (job.version > JOB_VERSION) return NEWER_FORMAT_MS;
    // No installation may hold more than half of the workers.
    const own = [...this.#running].filter(({ installation }) => installation === job.installation);
    if (own.length >= Math.max(1, Math.floor(this.#settings.limits.workers / 2))) return TURN_MS;

    const log = this.#probot.log.child({ job: keyOf(job), installation: job.installation });
    this.#running.add(job);
    try {
      return await this.#review(job, lastTry, log);
    } catch (error) {
      const seconds = limitSeconds(error);
      log[seconds ? "warn" : "error"]({ reason: describeFailure(error), lastTry }, seconds ? "postponed" : "failed");
      if (seconds) return seconds * 1000;
      throw error;
    } finally {
      this.#running.delete(job);
    }
  }

  async #review(job: Job, lastTry: boolean, log: Logger): Promise<number | undefined> {
    const { subject } = job;
    const access = await this.#access(job);
    const repository = connect(access, (message) => log.warn(message));
    if (subject.kind === "rerun") {
      const subjects = await subjectsChecked(repository, subject.head, this.#settings.appId);
      for (const checked of subjects) await this.#enqueue({ ...job, subject: checked });
      return undefined;
    }

    let head: string | undefined;
    const inspect = (commits: Commits): Promise<Inspection> => {
      head = commits.head;
      return this.#workers.inspect({ access, commits });
    };
    try {
      if (subject.kind === "pull") return await this.#reviewPull(repository, subject, inspect, lastTry, log);
      const inspection = await inspect({ target: subject.base, mergeBase: subject.base, head: subject.head });
      await reportResult(repository, subject, inspection, new Map(), []);
      log.info({ head, findings: inspection.result.findings.length }, "reviewed");
      return undefined;
    } catch (error) {
      const final = error instanceof InputError || (lastTry && limitSeconds(error) === undefined);
      if (!final) throw error;
      head ??= subject.kind === "pull" ? (await readPull(repository, subject.number)).head.sha : subject.head;
      await reportFailure(repository, subject, head, describeFailure(error));
      log.warn({ head, reason: describeFailure(error) }, "could not run");
      return undefined;
    }
  }

  async #reviewPull(
    repository: Repository,
    { number, head }: Extract<Subject, { kind: "pull" }>,
    inspect: (commits: Commits) => Promise<Inspection>,
    lastTry: boolean,
    log: Logger,
  ): Promise<number | undefined> {
    const assumedLogin = (): Promise<string> => this.#login();
    const announced = head ? { head, isBinding: false } : undefined;
    const { inspection, delivery } = await reviewPullRequest(repository, number, { inspect, assumedLogin, announced });
    // The newer push has an event of its own, but GitHub does not promise to deliver it.
    if (delivery.kind === "superseded") return 0;
    if (delivery.kind === "failed" && (!lastTry || limitSeconds(delivery.error))) throw delivery.error;

    const standings = delivery.kind === "posted" ? delivery.standings : new Map();
    const notes = delivery.kind === "failed" || delivery.kind === "read-only" ? ["GitHub refused the comments."] : [];
    await reportResult(repository, { kind: "pull", number }, inspection, standings, notes);
    const { commits, result } = inspection;
    log.info({ head: commits.head, findings: result.findings.length, delivery: delivery.kind }, "reviewed");
    return undefined;
  }

  async #access({ installation, owner, repo }: Job): Promise<Access> {
    const app = await this.#probot.auth();
    const authenticate = (refresh: boolean): Promise<{ token: string; expiresAt: string }> =>
      app.auth({ type: "installation", installationId: installation, refresh }) as ReturnType<typeof authenticate>;
    const cached = await authenticate(false);
    const { token } = Date.parse(cached.expiresAt) - Date.now() < TOKEN_MARGIN_MS ? await authenticate(true) : cached;
    const baseUrl = this.#settings.apiUrl;
    return { baseUrl, token, owner, repo, maxWaitSeconds: MAX_WAIT_SECONDS, account: String(installation) };
  }

  async #login(): Promise<string> {
    const { data } = await (await this.#probot.auth()).rest.apps.getAuthenticated();
    return `${data?.slug}[bot]`;
  }
}

function limitSeconds(error: unknown): number | undefined {
  return error instanceof RateLimited ? error.seconds : rateLimitSeconds(error);
}
