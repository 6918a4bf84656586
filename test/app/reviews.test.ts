import { expect, test } from "vitest";
import { cronJob, ZONED } from "../github/samples.ts";
import { lifeOfAPullRequest } from "../github/scenario.ts";
import { numbered, openRules, standIn } from "../github/support.ts";
import { privateKey, pullWebhook, SECRET, webhook } from "./server.ts";
import { app, hold, TRAP } from "./support.ts";

const checks = (github, count: number) => expect.poll(() => github.checkRuns.length).toBe(count);

test("a pull request is opened, pushed to, rebased, mended and broken again", async () => {
  const github = await standIn();
  const server = await app(github);
  await lifeOfAPullRequest(github, async (pull, action) => {
    const before = github.checkRuns.length;
    expect(await server.deliver(pullWebhook(pull, action))).toBe(200);
    await checks(github, before + 1);
    expect(github.checkRuns.at(-1)).toMatchObject({ name: "kubesnag", head_sha: pull.head, status: "completed" });
  });
  expect(github.checkRuns.map(({ conclusion }) => conclusion)).toEqual(["success", ...Array(4).fill("failure")]);

  expect(await server.stop()).toBe(0);
  expect(server.logged("reviewed")).toHaveLength(5);
  for (const secret of [SECRET, "ghs_", privateKey.split("\n")[1]])
    expect(JSON.stringify(server.logs)).not.toContain(secret);
});

test("webhooks are answered during a review, a burst collapses, and the last push is reviewed", async () => {
  const github = await standIn();
  const server = await app(github);
  const pull = github.open(TRAP);
  const reading = hold(github, /git\/trees/);
  await server.deliver(pullWebhook(pull));
  await reading.reached;
  for (const name of ["a", "b", "c"]) {
    pull.push({ [`${name}.tf`]: cronJob(name, ZONED) });
    expect(await server.deliver(pullWebhook(pull, "synchronize"))).toBe(200);
  }
  reading.release();
  await server.stop();
  expect(pull.reviews).toMatchObject([{ commit_id: pull.head }]);
  expect(pull.comments).toHaveLength(4);
  expect(github.sent(/compare/)).toHaveLength(2);
});

test("a merge group, and a change to no relevant file, get a check run and no comment", async () => {
  const github = await standIn();
  const server = await app(github);
  const merge_group = { base_sha: github.main, head_sha: github.git.commit(github.main, TRAP) };
  await server.deliver(webhook("merge_group", { action: "checks_requested", merge_group }));
  await checks(github, 1);
  await server.deliver(pullWebhook(github.open({ "README.md": "Words\n" })));
  await server.stop();
  expect(github.checkRuns).toMatchObject([
    { head_sha: merge_group.head_sha, conclusion: "failure", output: { annotations: [{ path: "report.tf" }] } },
    { conclusion: "success", output: { title: expect.stringContaining("Nothing") } },
  ]);
  expect(github.writes).toHaveLength(2);
});

test("re-runs and a change of target review again, even when the event names no pull request", async () => {
  const github = await standIn();
  const server = await app(github);
  const pull = github.open(TRAP);
  const checked = { head_sha: pull.head, pull_requests: [] };
  const pull_request = { number: pull.number };
  await server.deliver(pullWebhook(pull));
  await checks(github, 1);
  await server.deliver(
    webhook("check_run", { action: "rerequested", check_run: { ...github.checkRuns[0], ...checked } }),
  );
  await checks(github, 2);
  await server.deliver(webhook("check_suite", { action: "rerequested", check_suite: checked }));
  await checks(github, 3);
  await server.deliver(webhook("pull_request", { action: "edited", pull_request, changes: { base: {} } }));
  await checks(github, 4);
  await server.deliver(webhook("pull_request", { action: "edited", pull_request, changes: { title: {} } }));
  await server.stop();
  expect([github.checkRuns.length, pull.reviews.length, pull.issueComments.length]).toEqual([4, 1, 1]);
});

test("a bad configuration fails the check with its cause", async () => {
  const github = await standIn({ ".github/kubesnag.yml": "fail-in: never\n" });
  const server = await app(github);
  await server.deliver(pullWebhook(github.open(TRAP)));
  await server.stop();
  expect(github.checkRuns).toMatchObject([
    { conclusion: "failure", output: { title: "Could not run", summary: expect.stringContaining("fail-in") } },
  ]);
});

test("a long rate limit puts the job off, and the review still comes", async () => {
  const github = await standIn();
  const server = await app(github);
  const pull = github.open(TRAP);
  github.intercept(/git\/trees/, () => ({ status: 429, headers: { "retry-after": "11" }, body: { message: "Wait" } }));
  await server.deliver(pullWebhook(pull));
  await checks(github, 1);
  expect(server.logged("postponed")).toHaveLength(1);
  expect(openRules(pull.comments)).toEqual(["cron-tz"]);
});

test("an installation whose reviews hang does not hold up another", async () => {
  const github = await standIn();
  const server = await app(github, { KUBESNAG_WORKERS: "2" });
  const stuck = [1, 2, 3].map(() => github.open(TRAP));
  const holds = stuck.map(({ head }) => hold(github, new RegExp(`git/trees/${head}`)));
  for (const pull of stuck) await server.deliver(pullWebhook(pull));
  await holds[0].reached;
  const other = github.open(TRAP);
  await server.deliver(pullWebhook(other, "opened", { installation: 2 }));
  await checks(github, 1);
  expect(github.checkRuns[0].head_sha).toBe(other.head);
});

test("a review past its time limit is stopped, and the check says so", async () => {
  const github = await standIn();
  const server = await app(github, { KUBESNAG_REVIEW_SECONDS: "1" });
  hold(github, /git\/trees/);
  await server.deliver(pullWebhook(github.open(TRAP)));
  expect(await server.stop()).toBe(0);
  expect(github.checkRuns).toMatchObject([{ output: { summary: expect.stringContaining("its limit of 1 s") } }]);
});

test("a review past its memory limit is stopped, and the next one runs", async () => {
  const github = await standIn();
  const server = await app(github, { KUBESNAG_REVIEW_MEGABYTES: "64", KUBESNAG_WORKERS: "1" });
  const heavy = (file: string) =>
    numbered(800)
      .map((_, index) => cronJob(`${file}${index}`, ZONED))
      .join("");
  const files = Object.fromEntries([..."abcdefghijklmnopqrstuvwxyz"].map((name) => [`${name}.tf`, heavy(name)]));
  await server.deliver(pullWebhook(github.open(files)));
  await checks(github, 1);
  expect(github.checkRuns[0].output.summary).toContain("its limit of 64 MB");
  const light = github.open(TRAP);
  await server.deliver(pullWebhook(light));
  await server.stop();
  expect(openRules(light.comments)).toEqual(["cron-tz"]);
});
