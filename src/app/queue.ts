import type { Job } from "./job.ts";

/** Runs one job for each key at a time. Jobs added meanwhile collapse into one more run. */
export interface Queue {
  add(job: Job): Promise<void>;
  healthy(): boolean;
  /** Resolves when no work would be lost by exiting. */
  close(): Promise<void>;
}

/** Returns the milliseconds to wait if the job should run again, which costs no try. Throwing costs one. */
export type Handler = (job: Job, lastTry: boolean) => Promise<number | undefined>;

export interface QueueOptions {
  readonly concurrency: number;
  readonly tries: number;
  /** Doubles with each failure. */
  readonly backoffMs: number;
  /** A new job waits this long, so that a burst of events is acknowledged, and collapses, before any work starts. */
  readonly settleMs: number;
}
