// Needs redis-server on the PATH: npm run test:redis
import { Queue } from "bullmq";
import { Redis } from "ioredis";
import { expect, test } from "vitest";
import { startRedis } from "../app/redis.ts";
import { app } from "../app/support.ts";
import { standIn } from "../github/support.ts";
import { recorded } from "./recorded.ts";

const { files, checkRun, redis: keysByKind } = recorded("jobs.json");

async function restore(url: string, keys) {
  const connection = new Redis(url);
  for (const [key, { hash, string, zset }] of Object.entries(keys)) {
    if (hash) await connection.hset(key, hash);
    else if (zset) await connection.zadd(key, zset[1], zset[0]);
    else await connection.set(key, string);
  }
  // The job is due at a time of the recording's clock, which may be ahead of this one.
  const queue = new Queue("kubesnag", { connection });
  await queue.promoteJobs();
  await queue.close();
  connection.disconnect();
}

test.each([
  ["pull", "pull/1"],
  ["merge-group", checkRun.external_id],
  ["rerun", checkRun.external_id],
])("a stored %s job is reviewed", async (kind, subject) => {
  const [github, redis] = [await standIn(), await startRedis()];
  // The stand-in's commit ids depend only on their files and order, so these are the commits that the jobs name.
  const pull = github.open(files);
  expect(github.git.commit(github.main, files)).toBe(checkRun.head_sha);
  github.checkRuns.push(checkRun);
  await restore(redis.env.KUBESNAG_REDIS_URL, keysByKind[kind]);

  const server = await app(github, redis.env);
  await expect.poll(() => server.logged("reviewed").length).toBe(1);
  expect(await server.stop()).toBe(0);
  const head_sha = kind === "pull" ? pull.head : checkRun.head_sha;
  expect(github.checkRuns.slice(1)).toMatchObject([{ external_id: subject, head_sha, conclusion: "failure" }]);
});
