import { setTimeout } from "node:timers/promises";
import { expect, test } from "vitest";
import { MemoryQueue } from "../../src/app/memory-queue.ts";
import { job, OPTIONS, queueContract } from "./queue-contract.ts";

queueContract(async (handler, options) => new MemoryQueue(handler, options, () => {}));

test("closing runs all that waits, a few at a time, and names a job that is put off for too long", async () => {
  const [done, dropped] = [[], []];
  let [running, most] = [0, 0];
  const handler = async ({ subject }) => {
    most = Math.max(most, ++running);
    await setTimeout(5);
    running--;
    if (subject.number === 0) return 3_600_000;
    done.push(subject.number);
  };
  const queue = new MemoryQueue(handler, OPTIONS, (lost) => dropped.push(lost));
  for (let number = 0; number <= 20; number++) await queue.add(job(number));
  await queue.close();
  expect([done.length, dropped]).toEqual([20, [job(0)]]);
  expect(most).toBeLessThanOrEqual(OPTIONS.concurrency);
});
