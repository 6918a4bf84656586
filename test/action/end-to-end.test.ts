import { expect, test } from "vitest";
import { FIVE_TRAPS, QUOTA, QUOTA_LOADER, STATUS } from "../github/samples.ts";
import { lifeOfAPullRequest } from "../github/scenario.ts";
import { markerOf, openRules, standIn } from "../github/support.ts";
import { pullEvent, runAction } from "./runner.ts";

test("each suggestion for the five traps mends its own when committed alone, and all of them together", async () => {
  const github = await standIn(FIVE_TRAPS.base);
  const pull = github.open(FIVE_TRAPS.change);
  const first = await runAction(github, pullEvent(pull));
  expect(first).toMatchObject({ status: 1, stderr: "", outputs: { findings: "5" } });
  expect(pull.reviews).toHaveLength(1);
  expect(openRules(pull.suggestions)).toEqual(FIVE_TRAPS.rules);

  await Promise.all(
    pull.suggestions.map(async (suggestion) => {
      const alone = github.open({ ...FIVE_TRAPS.change, ...pull.applied([suggestion]) });
      await runAction(github, pullEvent(alone));
      expect(openRules(alone.comments)).toEqual(FIVE_TRAPS.rules.filter((rule) => rule !== markerOf(suggestion).rule));
    }),
  );

  pull.accept(pull.suggestions);
  const last = await runAction(github, pullEvent(pull));
  expect(last).toMatchObject({ status: 0, outputs: { findings: "0", errors: "0", warnings: "0" } });
  expect(last.summary).toContain("Nothing found in");
  expect([pull.reviews.length, ...openRules(pull.comments), ...pull.suggestions]).toEqual([1]);
});

test("files saved with CRLF and a byte order mark take the same suggestions", async () => {
  const onWindows = (files) =>
    Object.fromEntries(Object.entries(files).map(([path, text]) => [path, `\uFEFF${text.replaceAll("\n", "\r\n")}`]));
  const github = await standIn(onWindows(FIVE_TRAPS.base));
  const pull = github.open(onWindows(FIVE_TRAPS.change));
  await runAction(github, pullEvent(pull));
  expect(openRules(pull.suggestions)).toEqual(FIVE_TRAPS.rules);
  pull.accept(pull.suggestions);
  expect((await runAction(github, pullEvent(pull))).summary).toContain("Nothing found in");
});

test("when the YAML is outside the diff, the suggestion is a filter where it is loaded", async () => {
  const github = await standIn({ "apps/quota.yaml": QUOTA + STATUS });
  const pull = github.open({ "apps/quota.tf": QUOTA_LOADER });
  await runAction(github, pullEvent(pull));
  expect(pull.suggestions).toMatchObject([{ path: "apps/quota.tf" }]);
  pull.accept(pull.suggestions);
  expect((await runAction(github, pullEvent(pull))).outputs.findings).toBe("0");
});

test("a pull request is opened, pushed to, rebased, mended and broken again", async () => {
  const github = await standIn();
  await lifeOfAPullRequest(github, (pull) => runAction(github, pullEvent(pull)));
});
