import { type Job, keyOf } from "./job.ts";
import type { Handler, Queue, QueueOptions } from "./queue.ts";

interface Entry {
  readonly job: Job;
  readonly failures: number;
  readonly due: number;
}

/** While closing, a job that is put off for longer than this is given up. */
const LONGEST_DRAIN_WAIT_MS = 20_000;

export class MemoryQueue implements Queue {
  readonly #handler: Handler;
  readonly #options: QueueOptions;
  readonly #onDropped: (job: Job) => void;
  readonly #waiting = new Map<string, Entry>();
  readonly #running = new Set<string>();
  #timer: NodeJS.Timeout | undefined;
  #onDrained: (() => void) | undefined;

  constructor(handler: Handler, options: QueueOptions, onDropped: (job: Job) => void) {
    this.#handler = handler;
    this.#options = options;
    this.#onDropped = onDropped;
  }

  async add(job: Job): Promise<void> {
    const key = keyOf(job);
    const due = this.#waiting.get(key)?.due ?? Date.now() + this.#options.settleMs;
    this.#waiting.set(key, { job, failures: 0, due });
    this.#advance();
  }

  healthy(): boolean {
    return true;
  }

  /** Nothing outlives the process, so the waiting jobs run too. */
  close(): Promise<void> {
    return new Promise((resolve) => {
      this.#onDrained = resolve;
      this.#advance();
    });
  }

  #advance(): void {
    const now = Date.now();
    let nextDue = Infinity;
    for (const [key, entry] of this.#waiting) {
      if (this.#running.has(key)) continue;
      if (this.#onDrained && entry.due - now > LONGEST_DRAIN_WAIT_MS) {
        this.#waiting.delete(key);
        this.#onDropped(entry.job);
      } else if (entry.due > now) {
        nextDue = Math.min(nextDue, entry.due);
      } else if (this.#running.size < this.#options.concurrency) {
        this.#waiting.delete(key);
        this.#running.add(key);
        setImmediate(() => this.#run(key, entry));
      }
    }
    clearTimeout(this.#timer);
    if (nextDue < Infinity) this.#timer = setTimeout(() => this.#advance(), nextDue - now);
    if (this.#waiting.size + this.#running.size === 0) this.#onDrained?.();
  }

  async #run(key: string, { job, failures }: Entry): Promise<void> {
    const lastTry = failures + 1 >= this.#options.tries;
    const putOff = (ms: number, failures: number): void => {
      // An event that came meanwhile has fresh tries, but must wait just as long.
      this.#waiting.set(key, { job, failures, ...this.#waiting.get(key), due: Date.now() + ms });
    };
    try {
      const waitMs = await this.#handler(job, lastTry);
      if (waitMs !== undefined) putOff(waitMs, failures);
    } catch {
      if (!lastTry) putOff(this.#options.backoffMs * 2 ** failures, failures + 1);
    }
    this.#running.delete(key);
    this.#advance();
  }
}
