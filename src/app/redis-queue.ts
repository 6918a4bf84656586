import { Queue as BullQueue, DelayedError, Worker } from "bullmq";
import { Redis } from "ioredis";
import { InputError, messageOf } from "../errors.ts";
import { type Job, keyOf } from "./job.ts";
import type { Handler, Queue, QueueOptions } from "./queue.ts";

const NAME = "kubesnag";
/** Analysis runs in other processes, so locks are renewed on time and can be short. */
const RECOVERY = { lockDuration: 15_000, stalledInterval: 5000, maxStalledCount: 3 };

/** A queue that replicas share. The job of a replica that dies is run again by another. */
export async function redisQueue(
  url: string,
  handler: Handler,
  options: QueueOptions,
  onError: (message: string) => void,
): Promise<Queue> {
  const report = (error: Error): void => onError(`Redis: ${error.message}`);
  // A webhook that cannot be stored must fail at once, so that GitHub lists it for redelivery.
  const producer = new Redis(url, { lazyConnect: true, enableOfflineQueue: false, commandTimeout: 5000 });
  await connect(producer);
  const consumer = new Redis(url, { maxRetriesPerRequest: null }).on("error", () => {});
  const queue = new BullQueue<Job>(NAME, { connection: producer }).on("error", report);

  const worker: Worker<Job> = new Worker<Job>(
    NAME,
    async (task, lock) => {
      const waitMs = await handler(task.data, task.attemptsMade + 1 >= options.tries);
      if (waitMs === undefined) return;
      await task.moveToDelayed(Date.now() + waitMs, lock);
      throw new DelayedError();
    },
    { connection: consumer, concurrency: options.concurrency, ...RECOVERY },
  ).on("error", report);

  const healthy = (): boolean => producer.status === "ready";
  return {
    async add(job: Job): Promise<void> {
      await queue.add("review", job, {
        // Without keepLastIfActive, a push that comes during a review would be lost.
        deduplication: { id: keyOf(job), keepLastIfActive: true },
        delay: options.settleMs,
        attempts: options.tries,
        backoff: { type: "exponential", delay: options.backoffMs },
        removeOnComplete: true,
        removeOnFail: 1000,
      });
    },
    healthy,
    async close(): Promise<void> {
      // Without Redis, no job could be marked as done anyway.
      await worker.close(!healthy());
      await queue.close();
      producer.disconnect();
      consumer.disconnect();
    },
  };
}

async function connect(client: Redis): Promise<void> {
  let cause: unknown;
  client.on("error", (error) => {
    cause = error;
  });
  try {
    await client.connect();
  } catch (error) {
    client.disconnect();
    throw new InputError(`the server at KUBESNAG_REDIS_URL cannot be reached: ${messageOf(cause ?? error)}`);
  }
}
