import { stripVTControlCharacters } from "node:util";
import { expect, test } from "vitest";
import { renderText } from "../../src/output/text.ts";
import { broken, finding, repeated, result, templates, UNPRINTABLE, withControls } from "./samples.ts";

test("shows the place, the excerpt, the message and the fix as a diff", () => {
  expect(renderText(result({ findings: [finding()] }))).toBe(`\
apps/main.tf:9: error: \`CRON_TZ=\` is refused [cron-tz]

   9 | spec {
  10 |   schedule = "CRON_TZ=UTC 0 6 * * *"

  Move the zone to \`timezone\`.

  Fix: Set \`timezone\`
  @@ line 9 @@
    spec {
  -   schedule = "CRON_TZ=UTC 0 6 * * *"
  +   schedule = "0 6 * * *"
  +   timezone = "UTC"

Found 1 error. 1 can be fixed with --fix.
`);
});

test("says when a place is in the base", () => {
  const text = renderText(result({ findings: [finding({ side: "base", fix: null })] }));
  expect(text).toContain("apps/main.tf:9 (before the change): error");
  expect(text).not.toMatch(/fix/i);
});

test("shows a hundred findings with one cause as one problem", () => {
  const text = renderText(result({ findings: [...repeated(100), finding({ cause: "c2", severity: "warning" })] }));
  expect(text.match(/Move the zone/g)).toHaveLength(2);
  expect(text).toContain("The same problem is in 99 other places:\n    team-1/main.tf:9\n");
  expect(text).toContain("and 79 more (--format json lists all)");
  expect(text).toContain("Found 100 errors and 1 warning with 2 causes.");
});

test("folds skipped entries with one reason, but gives each failed file its line", () => {
  const failures = Array.from({ length: 30 }, (_, n) => ({ ...broken, file: `bad-${n}.tf` }));
  const text = renderText(result({ skipped: [...templates(40), ...failures] }));
  expect(text).toContain("  chart/0.yaml and 39 more: Helm template\n");
  expect(text.match(/^ {2}bad-\d+\.tf:4: expected a value$/gm)).toHaveLength(30);
});

const none = { resources: 0, blocked: 0, documents: 0 };
const partly = "Nothing found in what could be checked. Not checked in full:";
test.each([
  [{ coverage: { ...none, resources: 3, documents: 1 } }, "Nothing found in 3 resources and 1 YAML object."],
  [{ coverage: none }, "Nothing to check: no Kubernetes resources were in scope."],
  [{ coverage: none, skipped: [broken] }, "Could not check 1 file that failed to load."],
  [{ coverage: none, skipped: templates(2) }, "Could not check 2 templates."],
  [{ skipped: [broken] }, `${partly} 1 file that failed to load.`],
  [{ skipped: [{ ...broken, kind: "unknown" as const }] }, `${partly} 1 file with unknowns.`],
  [{ coverage: { ...none, resources: 3, blocked: 2 } }, `${partly} 2 of 3 resources (unknown values).`],
])("keeps nothing found apart from could not look: %#", (overrides, lastLine) => {
  expect(renderText(result(overrides)).trimEnd().split("\n").at(-1)).toBe(lastLine);
});

test("lets no control character through", () => {
  const text = renderText(withControls());
  expect(text).not.toMatch(UNPRINTABLE);
  expect(text).toContain("\\u001b[2J");
  expect(text).toContain("\\u000a.tf:9");
});

test("wraps a message, but not a command in it", () => {
  const message = "Before you apply this, run `kubectl delete job migrate --namespace shop`, then go on.";
  expect(renderText(result({ findings: [finding({ message })] }), { width: 30 })).toContain(
    "  Before you apply this, run\n  `kubectl delete job migrate --namespace shop`,\n  then go on.\n",
  );
});

test("colour changes nothing else", () => {
  const sample = result({ findings: [finding()], skipped: [broken] });
  const coloured = renderText(sample, { colour: true });
  expect(coloured).toContain("\x1b[31merror");
  expect(stripVTControlCharacters(coloured)).toBe(renderText(sample));
});
