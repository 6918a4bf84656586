import { expect, test } from "vitest";
import type { Handler, Queue, QueueOptions } from "../../src/app/queue.ts";

export const OPTIONS = { concurrency: 4, tries: 3, backoffMs: 10, settleMs: 10 };

export function job(number: number) {
  return { version: 1, installation: 1, owner: "acme", repo: "infra", subject: { kind: "pull", number } } as const;
}

/** What both queues promise. */
export function queueContract(open: (handler: Handler, options: QueueOptions) => Promise<Queue>) {
  test("jobs added during a run collapse into one more, while other pull requests go ahead", async () => {
    const events = [];
    let release: () => void;
    const held = new Promise<void>((resolve) => {
      release = resolve;
    });
    const queue = await open(async ({ subject }) => {
      events.push(`start ${subject.number}`);
      if (subject.number === 1) await held;
      events.push(`end ${subject.number}`);
    }, OPTIONS);
    await queue.add(job(1));
    await expect.poll(() => events).toEqual(["start 1"]);
    for (const number of [1, 1, 1, 2]) await queue.add(job(number));
    await expect.poll(() => events).toEqual(["start 1", "start 2", "end 2"]);
    release();
    await expect.poll(() => events.length).toBe(6);
    await queue.close();
    expect(events.slice(3)).toEqual(["end 1", "start 1", "end 1"]);
  });

  test("a failing job is told its last try, being put off costs none, and its key is free afterwards", async () => {
    const tries = [];
    const queue = await open(async (_, lastTry) => {
      if (tries.push(lastTry) === 2) return 10;
      if (tries.length <= 4) throw new Error("outage");
    }, OPTIONS);
    await queue.add(job(3));
    await expect.poll(() => tries).toEqual([false, false, false, true]);
    await queue.add(job(3));
    await expect.poll(() => tries.slice(4)).toEqual([false]);
    await queue.close();
  });
}
