import { describe, expect, test } from "vitest";
import { review, traps } from "./scripted.ts";
import { numbered, saved, standIn } from "./support.ts";

const REVIEWS = /^POST .*\/reviews$/;
const refusal =
  (status, message, headers = {}) =>
  () => ({ status, headers, body: { message } });
const counts = (pull) => [pull.reviews.length, pull.comments.length, pull.issueComments.length];

async function opened(options = {}) {
  const github = await standIn({}, options);
  return { github, pull: github.open({ "main.tf": traps(2) }) };
}

describe("a write", () => {
  test("that a read-only token cannot make is tried once", async () => {
    const { github, pull } = await opened();
    github.readOnly = true;
    expect(await review(github, pull)).toEqual({ kind: "read-only" });
    expect(github.writes).toHaveLength(1);
  });

  test("that gets 422 leaves every finding, with its fix, in the summary", async () => {
    const { github, pull } = await opened();
    github.intercept(REVIEWS, refusal(422, "Line could not be resolved"), Infinity);
    await review(github, pull);
    expect(counts(pull)).toEqual([0, 0, 1]);
    expect(pull.issueComments[0].body).toMatch(/What t0 does.*\+safe t0.*What t1 does.*\+safe t1/s);
  });

  test("with one refused anchor loses only that comment", async () => {
    const github = await standIn();
    const pull = github.open({ "main.tf": traps(4) });
    const refuseThird = (proceed, { body }) =>
      body.comments.some(({ line }) => line === 3) ? refusal(422, "Line could not be resolved")() : proceed();
    github.intercept(REVIEWS, refuseThird, Infinity);
    await review(github, pull);
    expect(pull.suggestions.map(({ line }) => line)).toEqual([1, 2, 4]);
    expect(pull.issueComments[0].body.match(/What t\d does/g)).toEqual(["What t2 does"]);
  });

  test("that is refused for its haste is not split", async () => {
    const { github, pull } = await opened();
    github.intercept(REVIEWS, refusal(422, "Review was submitted too quickly"), Infinity);
    await review(github, pull);
    expect(github.sent(REVIEWS).map(({ body }) => body.comments.length)).toEqual([2, 2]);
  });

  test.each([
    [422, "was submitted too quickly"],
    [502, "Bad Gateway"],
  ])("that gets %i and was not stored is sent again", async (status, message) => {
    const { github, pull } = await opened();
    github.intercept(REVIEWS, refusal(status, message));
    await review(github, pull);
    expect(counts(pull)).toEqual([1, 2, 1]);
  });

  test("that gets 502 after it was stored is not sent again", async () => {
    const { github, pull } = await opened();
    github.intercept(/^POST \/repos/, (proceed) => proceed() && { status: 502 }, Infinity);
    await review(github, pull);
    expect(counts(pull)).toEqual([1, 2, 1]);
    expect(pull.issueComments[0].body).toContain("see the suggestion");
  });

  test("to a summary that was deleted meanwhile makes a new one", async () => {
    const { github, pull } = await opened();
    await review(github, pull);
    pull.push({ "main.tf": traps(1) });
    github.intercept(/^PATCH .*\/pulls\/comments/, (proceed) => pull.issueComments.pop() && proceed());
    await review(github, pull);
    expect(pull.issueComments).toMatchObject([{ body: expect.stringContaining("Found 1 error") }]);
  });
});

describe("a rate limit", () => {
  const reset = (seconds) => ({
    "x-ratelimit-remaining": "0",
    "x-ratelimit-reset": String(Math.ceil(Date.now() / 1000) + seconds),
  });

  test.each([
    [403, "You have exceeded a secondary rate limit", () => ({ "retry-after": "1" })],
    [403, "Slow down", () => ({ "retry-after": "1" })],
    [429, "Too many requests", () => ({ "retry-after": "1" })],
    [403, "API rate limit exceeded", () => reset(0)],
  ])("told by %i, %s, is waited out", async (status, message, headers) => {
    const { github, pull } = await opened();
    const warnings = [];
    github.intercept(REVIEWS, () => refusal(status, message, headers())());
    await review(github, pull, { warnings });
    expect(counts(pull)).toEqual([1, 2, 1]);
    expect(warnings).toEqual([expect.stringContaining("rate limit was reached; waiting")]);
  });

  test("that lasts too long is not mistaken for a read-only token", async () => {
    const { github, pull } = await opened();
    github.intercept(REVIEWS, refusal(403, "API rate limit exceeded", reset(3000)));
    expect(await review(github, pull)).toMatchObject({ kind: "failed", error: { status: 403 } });
  });
});

describe("a push during the review", () => {
  test("stops it before anything is posted", async () => {
    const { github, pull } = await opened();
    github.intercept(/\/files$/, (proceed) => pull.push({ "main.tf": `top\n${traps(2)}` }) ?? proceed());
    expect(await review(github, pull)).toEqual({ kind: "superseded" });
    expect(github.writes).toEqual([]);
  });

  test("is noticed when GitHub refuses the commit that it removed", async () => {
    const { github, pull } = await opened();
    const rewritten = github.git.commit(pull.mergeBase, { "main.tf": traps(1) });
    github.intercept(REVIEWS, (proceed) => pull.forcePush(rewritten) ?? proceed());
    expect(await review(github, pull)).toEqual({ kind: "superseded" });
    expect(counts(pull)).toEqual([0, 0, 0]);
  });
});

describe("the findings still reach the pull request", () => {
  test("when it is not found at first", async () => {
    const { github, pull } = await opened();
    github.intercept(/^GET .*\/pulls\/1$/, refusal(404, "Not Found"), 2);
    github.intercept(/\/files$/, refusal(404, "Not Found"));
    await review(github, pull);
    expect(counts(pull)).toEqual([1, 2, 1]);
  });

  test.each([
    ["a file has no patch", (_, pull) => pull.withoutPatch.add("main.tf")],
    [
      "the files cannot be listed",
      (github) => github.intercept(/\/files$/, refusal(422, "The diff is taking too long")),
    ],
  ])("when %s", async (_, arrange) => {
    const { github, pull } = await opened();
    arrange(github, pull);
    await review(github, pull);
    expect(counts(pull)).toEqual([0, 0, 1]);
    expect(pull.issueComments[0].body).toContain("+safe t1");
  });

  test("when their file lies beyond the 3,000 that are listed", async () => {
    const github = await standIn();
    const filler = Object.fromEntries(numbered(3000).map((name) => [`b/${name}`, name]));
    const pull = github.open({ "a.tf": "trap first\n", ...filler, "z.tf": "trap last\n" });
    await review(github, pull);
    expect(pull.comments.map(({ path }) => path)).toEqual(["a.tf"]);
    expect(pull.issueComments[0].body).toMatch(/first 3,000 files.*What last does/s);
  });

  test("as a comment on the file when their lines are outside the diff", async () => {
    const github = await standIn({ "main.tf": saved(["trap a", ...numbered(20)]) });
    const pull = github.open({ "main.tf": saved(["trap a", ...numbered(21)]) });
    await review(github, pull);
    await review(github, pull);
    expect(pull.comments).toMatchObject([{ subject_type: "file", body: expect.stringContaining("`main.tf:1`") }]);
  });

  test("once when GraphQL is down", async () => {
    const { github, pull } = await opened();
    github.intercept(/graphql/, () => ({ status: 200, body: { errors: [{ message: "Unavailable" }] } }), Infinity);
    await review(github, pull);
    await review(github, pull);
    expect(counts(pull)).toEqual([1, 2, 1]);
  });

  test("on GitHub Enterprise Server", async () => {
    const { github, pull } = await opened({ enterprise: true });
    const warnings = [];
    await review(github, pull, { warnings });
    await review(github, pull, { warnings });
    expect([...counts(pull), ...warnings]).toEqual([1, 2, 1]);
    expect(github.sent(/reviewThreads/)[0].url.pathname).toBe("/api/graphql");
  });
});
