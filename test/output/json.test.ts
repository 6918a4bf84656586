import { expect, test } from "vitest";
import { renderJson } from "../../src/output/json.ts";
import { broken, CONTROLS, finding, result, templates, UNPRINTABLE, withControls } from "./samples.ts";

test("prints the published fields and no others", () => {
  const { identity, cause, excerpt, evidence, otherFixes, related, ...fields } = finding();
  const edits = [{ file: "apps/main.tf", line: 9, endLine: 10, text: fields.fix?.edits[0].text }];
  const sample = result({
    findings: [finding(), finding({ fix: null })],
    skipped: [broken, ...templates(1)],
    ignored: [{ ...finding({ fix: null }), isIgnoreNew: true }],
  });
  expect(JSON.parse(renderJson(sample))).toEqual({
    findings: [
      { ...fields, fix: { title: "Set `timezone`", edits } },
      { ...fields, fix: null },
    ],
    skipped: [
      { file: "bad.tf", line: 4, reason: "expected a value" },
      { file: "chart/0.yaml", reason: "Helm template" },
    ],
    ignored: [{ ...fields, fix: null }],
    failedRules: [],
  });
});

test("escapes control characters without losing them", () => {
  const json = renderJson(withControls());
  expect(json).not.toMatch(UNPRINTABLE);
  expect(JSON.parse(json).skipped[0].file).toBe(CONTROLS);
});
