import { type ChildProcess, fork } from "node:child_process";
import { getPriority, setPriority } from "node:os";
import { InputError } from "../errors.ts";
import type { Inspection } from "../github/inspect.ts";
import type { Answer, Task } from "./review-worker.ts";
import type { Limits } from "./settings.ts";

export class RateLimited extends Error {
  readonly seconds: number;

  constructor(message: string, seconds: number) {
    super(message);
    this.seconds = seconds;
  }
}

/** Workers read other people's files, so they get none of the App's own secrets. */
const SECRETS = ["PRIVATE_KEY", "PRIVATE_KEY_PATH", "WEBHOOK_SECRET", "KUBESNAG_REDIS_URL"];

/** A pool of processes in which each inspection has a limit on its time and memory. */
export class Workers {
  readonly #entry: URL;
  readonly #limits: Limits;
  readonly #idle = new Set<ChildProcess>();
  readonly #line: (() => void)[] = [];
  #busy = 0;

  constructor(entry: URL, limits: Limits) {
    this.#entry = entry;
    this.#limits = limits;
  }

  async inspect(task: Task): Promise<Inspection> {
    if (this.#busy < this.#limits.workers) this.#busy++;
    else await new Promise<void>((resolve) => this.#line.push(resolve));
    try {
      const [worker = this.#start()] = this.#idle;
      this.#idle.delete(worker);
      const answer = await this.#ask(worker, task);
      this.#idle.add(worker);
      if ("inspection" in answer) return answer.inspection;
      if (answer.limitSeconds !== undefined) throw new RateLimited(answer.failure, answer.limitSeconds);
      throw answer.final ? new InputError(answer.failure) : new Error(answer.failure);
    } finally {
      const next = this.#line.shift();
      if (next) next();
      else this.#busy--;
    }
  }

  close(): void {
    for (const worker of this.#idle) worker.kill("SIGKILL");
  }

  #start(): ChildProcess {
    const worker = fork(this.#entry, {
      execArgv: [`--max-old-space-size=${this.#limits.megabytes}`],
      env: Object.fromEntries(Object.entries(process.env).filter(([name]) => !SECRETS.includes(name))),
      stdio: ["ignore", "ignore", "pipe", "ipc"],
    });
    worker.on("exit", () => this.#idle.delete(worker)).on("error", () => this.#idle.delete(worker));
    // Webhooks come first when the processors are busy.
    if (worker.pid) lowerPriority(worker.pid);
    return worker;
  }

  #ask(worker: ChildProcess, task: Task): Promise<Answer> {
    const { seconds, megabytes } = this.#limits;
    return new Promise((resolve, reject) => {
      let stderr = "";
      const onStderr = (chunk: Buffer): void => {
        stderr = (stderr + chunk).slice(-20_000);
      };
      const release = (): void => {
        clearTimeout(timer);
        worker.off("message", succeed).off("close", onClose).off("error", fail).stderr?.off("data", onStderr);
      };
      const succeed = (answer: Answer): void => {
        release();
        resolve(answer);
      };
      const fail = (error: Error): void => {
        release();
        worker.kill("SIGKILL");
        reject(error);
      };
      const onClose = (status: number | null, signal: string | null): void =>
        fail(
          stderr.includes("out of memory")
            ? new InputError(`The review needed more than its limit of ${megabytes} MB.`)
            : new Error(`The review's process ended with ${signal ?? `status ${status}`}.`),
        );
      const overtime = (): void => fail(new InputError(`The review took longer than its limit of ${seconds} s.`));
      const timer = setTimeout(overtime, seconds * 1000);
      worker.on("message", succeed).on("close", onClose).on("error", fail).stderr?.on("data", onStderr);
      worker.send(task);
    });
  }
}

/** To about half the App's share. Any lower, and other programs on a busy host starve a review past its time limit. */
function lowerPriority(pid: number): void {
  try {
    setPriority(pid, getPriority() + 3);
  } catch {
    // The App itself runs at about the lowest.
  }
}
