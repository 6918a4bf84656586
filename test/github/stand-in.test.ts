// The other tests prove something only as long as the stand-in refuses what GitHub refuses.

import { describe, expect, test } from "vitest";
import { departuresOf } from "./stand-in/specification.ts";
import { numbered, saved, standIn } from "./support.ts";

async function changed() {
  const github = await standIn({ "a.tf": saved(numbered(40)) });
  // Hunks of head lines 2 to 8, with line 5 replaced, and 27 to 32, with a line deleted after 29.
  const pull = github.open({ "a.tf": saved(numbered(40).with(4, "five").toSpliced(29, 1)) });
  const review = (comments, fields = {}) =>
    pull.addReview("bot", { event: "COMMENT", body: "Review", commit_id: pull.head, comments, ...fields });
  return { github, pull, review };
}

const at = (start_line, line, body = "```suggestion\nnew\n```") => ({
  path: "a.tf",
  body,
  side: "RIGHT",
  line,
  ...(start_line && { start_line, start_side: "RIGHT" }),
});

describe("the stand-in", () => {
  test("gives a base.sha that is not the merge base", async () => {
    const { pull } = await changed();
    expect(pull.base).not.toBe(pull.mergeBase);
    expect(pull.files().map(({ filename }) => filename)).toEqual(["a.tf"]);
  });

  test.each([
    ["an unknown path", { ...at(0, 5), path: "b.tf" }],
    ["a line outside the hunks", at(0, 9)],
    ["a range across hunks", at(8, 27)],
    ["a range of one line", at(5, 5)],
    ["a comment on the file", { path: "a.tf", body: "Text", subject_type: "file" }],
    ["a long body", at(0, 5, "x".repeat(65_537))],
  ])("refuses a whole review for %s", async (_, bad) => {
    const { pull, review } = await changed();
    expect(() => review([at(0, 6), bad])).toThrow(expect.objectContaining({ status: 422 }));
    expect(pull.comments).toEqual([]);
  });

  test("refuses a commit that is not in the pull request", async () => {
    const { pull, review } = await changed();
    expect(() => review([at(0, 5)], { commit_id: pull.base })).toThrow("not part of the pull request");
  });

  test("posts a suggestion across a deleted row, but will not commit it", async () => {
    const { pull, review } = await changed();
    review([at(29, 30)]);
    expect(() => pull.applied(pull.comments)).toThrow("deleted lines");
  });

  test("will not commit overlapping suggestions together", async () => {
    const { pull, review } = await changed();
    review([at(5, 6), at(6, 7)]);
    expect(() => pull.applied(pull.comments)).toThrow("one suggestion per line");
  });

  test("moves a comment with its line, and outdates one whose line changed", async () => {
    const { pull, review } = await changed();
    review([at(0, 5), at(0, 29)]);
    pull.push({ "a.tf": `top\n${pull.text("a.tf").replace("five", "5")}` });
    expect(pull.comments.map(({ line }) => line)).toEqual([null, 30]);
  });
});

test.each([
  ["GET /repos/acme/infra/pull/1", {}, undefined, "no such operation"],
  ["GET /repos/acme/infra/pulls/1/files?size=1", {}, undefined, "the parameter size"],
  ["POST /repos/acme/infra/issues/1/comments", {}, undefined, "request.body is missing"],
  ["POST /repos/acme/infra/pulls/1/reviews", { event: "SHOUT" }, undefined, "request.event"],
  ["GET /repos/acme/infra/pulls/1", {}, { head: { commit: "a" } }, "answer.head.commit is unknown"],
  ["POST /graphql", { query: "{ viewer { nick } }" }, undefined, "Cannot query"],
  ["POST /graphql", { query: "{ viewer { login } }" }, { data: { viewer: { login: "a", b: 1 } } }, "is not what"],
  [
    "POST /graphql",
    { query: '{ node(id: "a") { ... on PullRequestReviewComment { databaseId } } }' },
    undefined,
    "deprecated",
  ],
])("GitHub's own descriptions catch %s %j", (target, body, answer, departure) => {
  const [line, url] = [target.split("?")[0], new URL(target.split(" ")[1], "http://127.0.0.1")];
  const reply = answer && { status: 200, body: answer };
  expect(departuresOf({ line, url, body, reply })).toEqual([expect.stringContaining(departure)]);
});
