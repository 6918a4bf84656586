// The caps on what a review writes to GitHub.
import { expect, test } from "vitest";
import { annotationOf } from "../../src/github/annotation.ts";
import { inspect } from "../../src/github/inspect.ts";
import { reviewPullRequest } from "../../src/github/pull-request.ts";
import { renderSummary } from "../../src/github/summary.ts";
import { cronJob, ZONED } from "./samples.ts";
import { finding, numbered, repositoryAt, result, standIn } from "./support.ts";

const files = (count, make) => Object.fromEntries(Array.from({ length: count }, (_, index) => make(index)));
const traps = (count, top = "") => files(count, (i) => [`f${i}.tf`, top + cronJob(`job${i}`, ZONED)]);

async function reviewed(github, change, warnings = []) {
  const [pull, repository] = [github.open(change), repositoryAt(github.apiUrl, warnings)];
  const options = { inspect: (commits) => inspect(repository, commits), assumedLogin: async () => "nobody" };
  await reviewPullRequest(repository, pull.number, options);
  return pull;
}

test("5 comments go on whole files, and the summary has the rest", async () => {
  // Deleting an ignore brings back a finding whose line is outside the diff.
  const pull = await reviewed(await standIn(traps(7, "# kubesnag-ignore cron-tz\n")), traps(7));
  expect(pull.comments.map(({ subject_type }) => subject_type)).toEqual(Array(5).fill("file"));
  expect(pull.issueComments[0].body).toContain("f6.tf");
});

test.each([
  [3, false],
  [4, true],
])("the summary folds the %i places of a problem: %s", async (count, isFolded) => {
  const pull = await reviewed(await standIn(), traps(count));
  expect(pull.issueComments[0].body.includes("<details>")).toBe(isFolded);
});

test("the summary lists 50 files that were not checked", async () => {
  const broken = files(60, (i) => [`broken${i}/main.tf`, 'resource "kubernetes_job_v1" "a" {']);
  const pull = await reviewed(await standIn(), { ...traps(1), ...broken });
  expect(new Set(pull.issueComments[0].body.match(/broken\d+/g)).size).toBe(50);
});

test("a summary keeps room for the line that says what was left out", () => {
  const all = result(numbered(100).map((key) => finding(key, "a.tf", 1)));
  for (let maxBytes = 1000; maxBytes < 1100; maxBytes++) {
    expect(Buffer.byteLength(renderSummary(all, { maxBytes }))).toBeLessThanOrEqual(maxBytes);
  }
});

test.each([
  [502, 3],
  [422, 2],
])("a review that keeps getting %i is sent %i times, and the warning quotes little", async (status, times) => {
  const [github, warnings] = [await standIn(), []];
  github.intercept(/^POST .*\/reviews$/, () => ({ status, body: { message: "x".repeat(1000) } }), 4);
  await reviewed(github, traps(1), warnings);
  expect(github.sent(/^POST .*\/reviews$/)).toHaveLength(times);
  expect(warnings).toEqual([expect.stringMatching(/[^x]x{400}$/)]);
});

test("an annotation's title and message are cut to what GitHub takes", () => {
  const { title, message } = annotationOf(
    finding("a", "a.tf", 1, { title: "t".repeat(300), message: "m".repeat(5000) }),
  );
  expect([title.length, message.length]).toEqual([255, 4000]);
});
