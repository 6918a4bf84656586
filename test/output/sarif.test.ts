import { expect, test } from "vitest";
import { renderSarif } from "../../src/output/sarif.ts";
import { broken, finding, result, templates, withControls } from "./samples.ts";
import { sarifErrors } from "./sarif-schema.ts";

function run(sample: ReturnType<typeof result>) {
  const log = JSON.parse(renderSarif(sample));
  expect(sarifErrors(log)).toEqual([]);
  return log.runs[0];
}

test("the schema refuses a wrong log", () => {
  const log = JSON.parse(renderSarif(result({ findings: [finding()] })).replaceAll('"error"', '"notice"'));
  expect(sarifErrors(log)).not.toEqual([]);
});

test("a result carries its rule, place, fingerprint and fix", () => {
  const { results, tool } = run(result({ findings: [finding({ severity: "notice", file: "my app/ä#.tf" })] }));
  expect(tool.driver.rules).toContainEqual(expect.objectContaining({ id: "cron-tz" }));
  expect(results[0]).toMatchObject({
    ruleId: "cron-tz",
    level: "note",
    partialFingerprints: { "kubesnag/v1": "f1" },
    locations: [
      {
        physicalLocation: { artifactLocation: { uri: "my%20app/%C3%A4%23.tf" }, region: { startLine: 9, endLine: 10 } },
      },
    ],
  });
  expect(results[0].fixes[0].artifactChanges[0].replacements).toEqual([
    { deletedRegion: { startLine: 9, endLine: 10 }, insertedContent: { text: finding().fix?.edits[0].text } },
  ]);
});

test("a deletion takes its line ending along", () => {
  const edits = [{ file: "a.yaml", line: 7, endLine: 8, before: ["a", "b"], text: "" }];
  const { results } = run(result({ findings: [finding({ fix: { title: "Delete", edits } })] }));
  expect(results[0].fixes[0].artifactChanges[0].replacements).toEqual([
    { deletedRegion: { startLine: 7, startColumn: 1, endLine: 9, endColumn: 1 } },
  ]);
});

test("something deleted is placed in the head", () => {
  const related = [{ file: "apps/vars.tf", line: 3, endLine: 3 }];
  const { results } = run(result({ findings: [finding({ side: "base", related }), finding({ side: "base" })] }));
  expect(results.map((it) => it.locations[0].physicalLocation.region.startLine)).toEqual([3, 1]);
});

test("what was skipped is a notification, not a result", () => {
  const { results, invocations } = run(result({ skipped: [broken, ...templates(1)] }));
  expect(results).toEqual([]);
  expect(invocations[0].toolExecutionNotifications.map(({ level }) => level)).toEqual(["warning", "note"]);
});

test("text from the repository is no placeholder or link", () => {
  const { results } = run(result({ findings: [finding({ title: "T", message: "`{0} [a](b)`" })] }));
  expect(results[0].message.text).toBe("T. `{{0}} [a] (b)`");
  expect(run(withControls()).results).toHaveLength(1);
});
