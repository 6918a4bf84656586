import { expect, test } from "vitest";
import { cronJob, ZONED } from "../github/samples.ts";
import { numbered, standIn } from "../github/support.ts";
import { pullWebhook, webhook } from "./server.ts";
import { app, TRAP } from "./support.ts";

test("a check run has 50 annotations", async () => {
  const github = await standIn();
  const server = await app(github);
  const traps = numbered(51).map((_, index) => cronJob(`job${index}`, ZONED));
  const merge_group = {
    base_sha: github.main,
    head_sha: github.git.commit(github.main, { "main.tf": traps.join("") }),
  };
  await server.deliver(webhook("merge_group", { action: "checks_requested", merge_group }));
  await expect.poll(() => github.sent(/^POST .*check-runs/).length).toBe(1);
  expect(github.sent(/^POST .*check-runs/)[0].body.output.annotations).toHaveLength(50);
});

test("with one worker, a fifth job starts only when another is done", async () => {
  const github = await standIn();
  const server = await app(github, { KUBESNAG_WORKERS: "1" });
  const pulls = numbered(5).map(() => github.open(TRAP));
  await Promise.all(pulls.map((pull) => server.deliver(pullWebhook(pull, "opened", { installation: pull.number }))));
  await server.stop();
  const startsAndEnds = github.sent(/access_tokens|^POST .*check-runs/).map(({ line }) => line.includes("check-runs"));
  expect(github.checkRuns).toHaveLength(5);
  expect(startsAndEnds.indexOf(true)).toBeLessThanOrEqual(4);
});

test.each([
  [9, "ghs_installation_1"],
  [20, "ghs_first"],
])("when a token has %i minutes left, the review uses %s", async (minutes, token) => {
  const github = await standIn();
  const expires_at = new Date(Date.now() + minutes * 60_000).toISOString();
  github.intercept(/access_tokens/, () => ({ status: 201, body: { token: "ghs_first", expires_at } }));
  const server = await app(github);
  await server.deliver(pullWebhook(github.open({ "README.md": "Words\n" })));
  await server.stop();
  expect(github.sent(/^POST .*check-runs/)).toMatchObject([{ token }]);
});
