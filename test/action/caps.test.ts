import { expect, test } from "vitest";
import { cronJob, ZONED } from "../github/samples.ts";
import { standIn } from "../github/support.ts";
import { pullEvent, runAction } from "./runner.ts";

const TRAP = cronJob("report", ZONED);

test("the step summary and the summary comment stay within what GitHub keeps", async () => {
  const github = await standIn();
  const pull = github.open({ "main.tf": TRAP + `# kubesnag-ignore job-suspend: ${"x".repeat(390)}\n\n`.repeat(3000) });
  const { summary } = await runAction(github, pullEvent(pull));
  expect(summary).toContain("job-suspend");
  expect(Buffer.byteLength(summary)).toBeLessThan(2 ** 20);
  expect(pull.issueComments).toHaveLength(1);
});

test("a rate limit of more than 5 minutes is not waited out", async () => {
  const github = await standIn();
  github.intercept(/pulls/, () => ({ status: 429, headers: { "retry-after": "301" }, body: { message: "Wait" } }));
  const run = await runAction(github, pullEvent(github.open({ "main.tf": TRAP })));
  expect(run).toMatchObject({ status: 1, stdout: expect.stringMatching(/could not run.*429/) });
});
