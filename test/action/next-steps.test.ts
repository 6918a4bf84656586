import { expect, test } from "vitest";
import { cronJob, deployment, ZONED } from "../github/samples.ts";
import { standIn } from "../github/support.ts";
import { pullEvent, runAction } from "./runner.ts";

test.each([
  ["kubesnag-ignore cron-tz", {}, cronJob("report", ZONED)],
  ["kubesnag-ignore-once resources-removal", { "main.tf": deployment("web") }, deployment("web", { limits: false })],
])("a comment ends with `%s`, which hides it when pasted", async (directive, base, text) => {
  const github = await standIn(base);
  const pull = github.open({ "main.tf": text });
  await runAction(github, pullEvent(pull));
  const [{ body, html_url }] = pull.comments;
  const [, line] = /<details>.*```hcl\n(.*?)\n```.*`kubesnag explain [\w-]+`.*<\/details>$/s.exec(body);
  expect(line).toBe(`# ${directive}: REASON`);
  expect(pull.issueComments[0].body).toContain(`[see the suggestion](${html_url})`);

  pull.push({ "main.tf": `${line}\n${text}` });
  expect((await runAction(github, pullEvent(pull))).outputs.findings).toBe("0");
});

test("the summary counts as the outputs do, and says a cause once", async () => {
  const github = await standIn();
  github.readOnly = true;
  const files = Object.fromEntries([..."abcde"].map((name) => [`${name}/main.tf`, cronJob(name, ZONED)]));
  const { summary, outputs } = await runAction(github, pullEvent(github.open(files)));
  expect(summary).toContain(`Found ${outputs.errors} errors with 1 cause.`);
  expect(summary.match(/does not belong in the schedule/g)).toHaveLength(1);
});
