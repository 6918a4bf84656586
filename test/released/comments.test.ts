import { expect, test } from "vitest";
import { pullEvent, runAction } from "../action/runner.ts";
import { newComment } from "../github/stand-in/pull.ts";
import { standIn } from "../github/support.ts";
import { recorded } from "./recorded.ts";

const { base, head, comments, issueComments } = recorded("pull-request.json");

const deleted = (files) => Object.fromEntries(Object.keys(files).map((path) => [path, null]));
const firstLines = (all) => all.map(({ body }) => body.split("\n")[0]);
const markers = (all) =>
  all.map(({ body }) => {
    const { state, rule, fingerprint } = Object.fromEntries(new URLSearchParams(body.split(" ")[2]));
    return { state, rule, fingerprint };
  });

/** The recorded pull request with its comments. `review` runs today's Action, which may edit but must not post. */
async function reopened() {
  const github = await standIn(base);
  const pull = github.open({ ...deleted(base), ...head });
  pull.comments.push(...comments.map((comment) => newComment(comment.user.login, comment)));
  pull.issueComments.push(...issueComments.map(({ user, body }) => newComment(user.login, { body })));
  const review = async () => {
    const run = await runAction(github, pullEvent(pull));
    expect(run.stdout).not.toMatch(/could not (run|comment)/i);
    expect(github.sent(/^POST \/repos/).map(({ body }) => body)).toEqual([]);
    return run;
  };
  return { pull, review };
}

test("each comment keeps its finding and its state, and nothing is posted twice", async () => {
  const { pull, review } = await reopened();
  const { outputs } = await review();
  expect(Number(outputs.findings)).toBe(markers(comments).filter(({ state }) => state === "open").length);
  expect(markers(pull.comments)).toEqual(markers(comments));
  expect(firstLines(pull.issueComments)).toEqual(firstLines(issueComments));
});

test("a comment follows its finding into a renamed folder", async () => {
  const { pull, review } = await reopened();
  pull.push({ "deploy/plain.yaml": null, "moved/plain.yaml": head["deploy/plain.yaml"] });
  await review();
  expect(markers(pull.comments).map(({ state }) => state)).toEqual(markers(comments).map(({ state }) => state));
});

test("once the change is undone, each open comment is closed and the summary is rewritten", async () => {
  const { pull, review } = await reopened();
  pull.push({ ...deleted(head), ...base });
  await review();
  expect(markers(pull.comments)).toEqual(markers(comments).map((marker) => ({ ...marker, state: "fixed" })));
  expect(pull.suggestions).toEqual([]);
  expect(pull.issueComments[0].body).not.toBe(issueComments[0].body);
  const closed = markers(comments).findIndex(({ state }) => state === "fixed");
  expect(pull.comments[closed].body).toBe(comments[closed].body);
});
