import { describe, expect, test } from "vitest";
import { review, traps } from "./scripted.ts";
import { newComment } from "./stand-in/pull.ts";
import { suggestionOf } from "./stand-in/suggestions.ts";
import { markerOf, standIn } from "./support.ts";

const TRAP = "one\ntrap a\nthree\n";
const SAFE = "one\nsafe a\nthree\n";
const states = (pull) => pull.comments.map((comment) => markerOf(comment)?.state);

async function reviewed(files = { "dev/main.tf": TRAP }) {
  const github = await standIn();
  const pull = github.open(files);
  await review(github, pull);
  return { github, pull, again: (options = {}) => review(github, pull, options) };
}

describe("nothing is posted twice", () => {
  test("a rerun writes nothing at all", async () => {
    const { github, pull, again } = await reviewed();
    expect([pull.reviews.length, pull.suggestions.length, pull.issueComments.length]).toEqual([1, 1, 1]);
    const writes = github.writes.length;
    await again();
    expect(github.writes).toHaveLength(writes);
  });

  test.each([
    ["a shifted line", (pull) => pull.push({ "dev/main.tf": `top\n${TRAP}` })],
    ["a rebase", (pull, github) => pull.rebase(github.commitToMain({ "other.tf": "other\n" }))],
    ["a force-push", (pull, github) => pull.forcePush(github.git.commit(pull.mergeBase, { "dev/main.tf": TRAP }))],
    ["a renamed file", (pull) => pull.push({ "dev/main.tf": null, "dev/jobs.tf": TRAP })],
    ["a renamed folder", (pull) => pull.push({ "dev/main.tf": null, "test/main.tf": TRAP })],
  ])("after %s", async (_, change) => {
    const { github, pull, again } = await reviewed();
    change(pull, github);
    await again();
    expect([pull.reviews.length, pull.issueComments.length, ...states(pull)]).toEqual([1, 1, "open"]);
    const writes = github.writes.length;
    await again();
    expect(github.writes).toHaveLength(writes);
  });

  test("but the same mistake in a sibling folder is a new one", async () => {
    const { pull, again } = await reviewed();
    pull.push({ "dev/main.tf": SAFE, "prod/main.tf": TRAP });
    await again();
    expect(states(pull)).toEqual(["fixed", "open"]);
  });

  test("when our comment lies beyond the first page", async () => {
    const { pull, again } = await reviewed();
    const chatter = (fields) => Array.from({ length: 120 }, () => newComment("ada", { body: "Hm", ...fields }));
    pull.comments.unshift(...chatter({ path: "dev/main.tf" }));
    pull.issueComments.unshift(...chatter());
    pull.comments.at(-1).resolved = true;
    await again();
    expect([pull.comments.length, pull.issueComments.length]).toEqual([121, 121]);
    expect(pull.issueComments.at(-1).body).toContain("its thread was resolved");
  });
});

describe("a comment", () => {
  test("says so when its finding is fixed, and a new one raises it when it comes back", async () => {
    const { pull, again } = await reviewed();
    pull.accept(pull.suggestions);
    await again();
    expect(pull.comments[0].body).toContain(`**Fixed** as of ${pull.head.slice(0, 7)}.\n\nWas: **Trap a**`);
    expect(pull.suggestions).toEqual([]);
    expect(pull.issueComments[0].body).toContain("Nothing found");

    pull.push({ "dev/main.tf": TRAP });
    await again();
    expect(states(pull)).toEqual(["fixed", "open"]);
    expect(pull.applied(pull.suggestions)).toEqual({ "dev/main.tf": SAFE });
  });

  test("trades a suggestion that no longer fits for today's diff", async () => {
    const { pull, again } = await reviewed();
    pull.push({ "dev/main.tf": "one\ntrap a again\nthree\n" });
    await again();
    expect(pull.comments).toHaveLength(1);
    expect(suggestionOf(pull.comments[0])).toBeUndefined();
    expect(pull.comments[0].body).toContain("+safe a again");
    expect(pull.issueComments[0].body).toContain("What a does.");
  });

  test("is left alone once a person has resolved it", async () => {
    const { pull, again } = await reviewed();
    const { body } = Object.assign(pull.comments[0], { resolved: true });
    pull.push({ "dev/main.tf": "one\ntrap a again\nthree\n" });
    await again();
    expect(pull.comments).toMatchObject([{ body, resolved: true }]);
  });

  test.each([
    ["its file", { "dev/main.tf": "{" }, "dev/main.tf"],
    ["the file it was renamed to", { "dev/main.tf": null, "dev/jobs.tf": "{" }, "dev/jobs.tf"],
  ])("is not called fixed when %s fails to load", async (_, files, broken) => {
    const { pull, again } = await reviewed();
    pull.push(files);
    await again({ incomplete: [broken], skipped: [{ file: broken, reason: "no closing brace", kind: "failed" }] });
    expect(states(pull)).toEqual(["open"]);
    expect(pull.issueComments[0].body).toContain("1 earlier comment could not be checked again");
  });

  test("is not called fixed when a rule has failed", async () => {
    const { pull, again } = await reviewed();
    pull.push({ "dev/main.tf": SAFE });
    await again({ failedRules: ["job-suspend"] });
    expect(states(pull)).toEqual(["open"]);
    expect(pull.issueComments[0].body).toContain("Could not finish: job-suspend failed.");
  });

  test("is not plainly called fixed when it was ignored", async () => {
    const { pull, again } = await reviewed();
    pull.push({ "dev/main.tf": SAFE });
    await again({ addedIgnores: [{ file: "dev/main.tf", line: 1, rule: "cron-tz", reason: "old cluster" }] });
    expect(pull.comments[0].body).toContain("**Fixed or ignored**");
  });

  test.each([{ rules: { "cron-tz": "off" } }, { ignore: ["dev/"] }])("is not called fixed under %j", async (config) => {
    const { pull, again } = await reviewed();
    pull.push({ "dev/main.tf": SAFE });
    await again({ config });
    expect(pull.comments[0].body).toContain("**No longer checked**");
  });

  test.each(["mallory", "other[bot]"])("by %s is not trusted for its marker", async (login) => {
    const { pull, again } = await reviewed();
    for (const comment of [...pull.comments, ...pull.issueComments]) comment.user.login = login;
    await again();
    expect([pull.comments.length, pull.issueComments.length]).toEqual([2, 2]);
  });
});

describe("resolve-threads", () => {
  test.each([
    [false, true, undefined, 0],
    [true, true, true, 0],
    [true, false, undefined, 1],
  ])("set to %s, with contents: write %s", async (resolveThreads, contentsWrite, resolved, warningCount) => {
    const { github, pull, again } = await reviewed();
    const warnings = [];
    github.contentsWrite = contentsWrite;
    pull.push({ "dev/main.tf": SAFE });
    await again({ config: { resolveThreads }, warnings });
    expect([pull.comments[0].resolved, warnings.length, ...states(pull)]).toEqual([resolved, warningCount, "fixed"]);
  });
});

describe("the amount said", () => {
  test("is thirty comments, the rest in the summary, until some are fixed", async () => {
    const { pull, again } = await reviewed({ "main.tf": traps(33) });
    await again();
    expect([pull.reviews.length, pull.comments.length]).toEqual([1, 30]);
    expect(pull.issueComments[0].body.match(/What t\d+ does/g)).toEqual([30, 31, 32].map((n) => `What t${n} does`));
    expect(pull.issueComments[0].body).toContain("+safe t32");

    pull.accept(pull.suggestions.slice(0, 2));
    await again();
    expect(pull.comments.slice(30).map(({ line }) => line)).toEqual([31, 32]);
  });

  test("is nothing without a finding or an added ignore, whatever was skipped", async () => {
    const github = await standIn();
    const pull = github.open({ "main.tf": SAFE });
    await review(github, pull, { skipped: [{ file: "chart.yaml", reason: "Helm template", kind: "template" }] });
    expect(github.writes).toEqual([]);

    await review(github, pull, { addedIgnores: [{ file: "main.tf", line: 1, rule: "cron-tz", reason: "" }] });
    expect(pull.reviews).toEqual([]);
    expect(pull.issueComments[0].body).toContain("`main.tf:1` ignores `cron-tz`");
  });

  test("is nothing on a closed pull request", async () => {
    const github = await standIn();
    const pull = Object.assign(github.open({ "main.tf": TRAP }), { state: "closed" });
    expect(await review(github, pull)).toEqual({ kind: "closed" });
    expect(github.writes).toEqual([]);
  });
});
