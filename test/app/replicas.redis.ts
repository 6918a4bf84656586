// Needs redis-server on the PATH: npm run test:redis
import { Queue } from "bullmq";
import { Redis } from "ioredis";
import { expect, test } from "vitest";
import { redisQueue } from "../../src/app/redis-queue.ts";
import { cronJob, ZONED } from "../github/samples.ts";
import { standIn } from "../github/support.ts";
import { job, queueContract } from "./queue-contract.ts";
import { startRedis } from "./redis.ts";
import { pullWebhook } from "./server.ts";
import { app, hold, TRAP } from "./support.ts";

queueContract(async (handler, options) =>
  redisQueue((await startRedis()).env.KUBESNAG_REDIS_URL, handler, options, () => {}),
);

test.each([
  ["while it reads", /git\/trees/, false],
  ["after GitHub stored the review", /POST .*\/reviews/, true],
])("a replica killed %s leaves the review to another, and it appears once", async (_, request, stored) => {
  const [github, redis] = [await standIn(), await startRedis()];
  const doomed = await app(github, redis.env);
  const pull = github.open(TRAP);
  const midway = hold(github, request, { stored });
  expect(await doomed.deliver(pullWebhook(pull))).toBe(200);
  await midway.reached;
  const survivor = await app(github, redis.env);
  await doomed.stop("SIGKILL");

  await expect.poll(() => survivor.logged("reviewed").length).toBe(1);
  expect(await survivor.stop()).toBe(0);
  expect([pull.reviews, pull.comments, pull.issueComments, github.checkRuns].map(({ length }) => length)).toEqual([
    1, 1, 1, 1,
  ]);
});

test("a push that reaches another replica during a review waits for it, and is not lost", async () => {
  const [github, redis] = [await standIn(), await startRedis()];
  const first = await app(github, redis.env);
  const pull = github.open(TRAP);
  const posting = hold(github, /POST .*\/reviews/, { stored: true });
  await first.deliver(pullWebhook(pull));
  await posting.reached;
  const second = await app(github, redis.env);
  pull.push({ "more.tf": cronJob("more", ZONED) });
  await second.deliver(pullWebhook(pull, "synchronize"));
  const stopped = first.stop();
  await expect.poll(() => first.logged("draining").length).toBe(1);
  posting.release();
  expect(await stopped).toBe(0);

  await expect.poll(() => second.logged("reviewed")).toMatchObject([{ head: pull.head }]);
  expect([pull.reviews.length, pull.comments.length, pull.issueComments.length]).toEqual([2, 2, 1]);
});

test("replicas share the load", async () => {
  const [github, redis] = [await standIn(), await startRedis()];
  const replicas = [
    await app(github, { ...redis.env, KUBESNAG_WORKERS: "1" }),
    await app(github, { ...redis.env, KUBESNAG_WORKERS: "1" }),
  ];
  const pulls = [1, 2].map(() => github.open(TRAP));
  // A replica with one worker takes one job of an installation, so both are reached only if each replica has one.
  const holds = pulls.map(({ head }) => hold(github, new RegExp(`git/trees/${head}`)));
  for (const pull of pulls) await replicas[0].deliver(pullWebhook(pull));
  for (const { reached } of holds) await reached;
  for (const { release } of holds) release();
  await expect.poll(() => replicas.map((replica) => replica.logged("reviewed").length)).toEqual([1, 1]);
  expect(pulls.map(({ reviews }) => reviews.length)).toEqual([1, 1]);
});

test("a job in a newer format is left for a newer replica", async () => {
  const [github, redis] = [await standIn(), await startRedis()];
  await app(github, redis.env);
  const connection = new Redis(redis.env.KUBESNAG_REDIS_URL);
  const queue = new Queue("kubesnag", { connection });
  await queue.add("review", { ...job(1), version: 2 });
  await expect.poll(() => queue.getDelayedCount()).toBe(1);
  await queue.close();
  connection.disconnect();
  expect(github.requests).toEqual([]);
});

test("without Redis, webhooks and the health check fail, the App still stops, and a new one will not start", async () => {
  const [github, redis] = [await standIn(), await startRedis()];
  const server = await app(github, redis.env);
  await redis.stop();
  await expect.poll(async () => (await fetch(`${server.url}/healthz`)).status).toBe(503);
  expect(await server.deliver(pullWebhook(github.open(TRAP)))).toBe(500);
  expect(await server.stop()).toBe(0);
  await expect(app(github, redis.env)).rejects.toThrow(/KUBESNAG_REDIS_URL cannot be reached/);
});
