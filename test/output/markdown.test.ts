import { expect, test } from "vitest";
import { fenced, findingMarkdown, fixDiffMarkdown, renderMarkdown } from "../../src/output/markdown.ts";
import { broken, finding, repeated, result, templates, UNPRINTABLE, withControls } from "./samples.ts";

test("a finding has its title, severity, rule, message and evidence, and leaves no backlink upstream", () => {
  expect(findingMarkdown(finding()).split("\n\n")).toEqual([
    "**`CRON_TZ=` is refused** (error, `cron-tz`)",
    "Move the zone to `timezone`.",
    "Evidence: [provider issue 12](https://redirect.github.com/example/provider/issues/12), " +
      "[cron-jobs](https://example.test/docs/cron-jobs/#zones)",
  ]);
  expect(findingMarkdown(finding({ evidence: [] }))).not.toContain("Evidence");
});

test("a deletion shows as removed lines only", () => {
  const edits = [{ file: "crd.yaml", line: 7, endLine: 7, before: ["status: {}"], text: "" }];
  expect(fixDiffMarkdown({ title: "Delete it", edits })).toBe(
    "Fix: Delete it\n\n```diff\n@@ crd.yaml:7 @@\n-status: {}\n```",
  );
});

test("a fence outlasts any backticks inside, and can be empty", () => {
  expect(fenced("a\n````\nb", "suggestion")).toBe("`````suggestion\na\n````\nb\n`````");
  expect(fenced("", "suggestion")).toBe("```suggestion\n```");
});

test("one cause is one problem, and skipped entries fold", () => {
  const markdown = renderMarkdown(result({ findings: repeated(100), skipped: [...templates(9), broken] }));
  expect(markdown.match(/Move the zone/g)).toHaveLength(1);
  expect(markdown).toContain("99 other places:\n\n- `team-1/main.tf:9`\n");
  expect(markdown).toContain("- `bad.tf:4`: `expected a value`\n- `chart/0.yaml` and 8 more: `Helm template`\n");
});

test("text from the repository stays in code spans", () => {
  const text = "` @team <img src=x> [a](b)\n# b";
  const markdown = renderMarkdown(
    result({
      findings: [finding({ file: text, fix: null })],
      skipped: [{ ...broken, file: text, reason: text }],
      addedIgnores: [{ file: text, line: 1, rule: text, reason: text }],
    }),
  );
  expect(markdown.match(/@team/g)).toHaveLength(6);
  expect(markdown.replace(/`[^`\n]*`/g, "")).not.toMatch(/@team|<img|\[a\]|^# b/m);
  expect(renderMarkdown(withControls())).not.toMatch(UNPRINTABLE);
});
