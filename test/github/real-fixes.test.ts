// The real engine's fixes, as suggestions that are then committed.
import { describe, expect, test } from "vitest";
import { hasFix, loadCases, mapTexts, rulesWithFixtures } from "../../conformance/cases.ts";
import { review } from "../../conformance/review.ts";
import { afterCommitting, changedFiles, drafts } from "./drafts.ts";
import { cronJob, QUOTA, STATUS, UNZONED, ZONED } from "./samples.ts";

/** Commits each suggestion alone and then all together: its finding must go, and nothing may come or break. */
async function commitSuggestions(change) {
  const before = await review(change);
  const files = changedFiles(change.base, change.head);
  const made = drafts(files, before.findings, before);
  const suggested = made.filter(({ suggestion }) => suggestion);
  const batches = [...suggested.map((draft) => [draft]), ...(suggested.length > 1 ? [suggested] : [])];
  for (const batch of batches) {
    const after = await review(change, afterCommitting(batch, files, change.head));
    const left = before.findings.filter((found) => !batch.some(({ finding }) => finding === found));
    expect(after.findings.length).toBeLessThanOrEqual(left.length);
    expect(left.map(({ rule }) => rule)).toEqual(expect.arrayContaining(after.findings.map(({ rule }) => rule)));
    expect(after.incomplete).toEqual(before.incomplete);
  }
  return { made, suggested };
}

const change = (base, head) => ({ base, head, settings: {} });

test.each(rulesWithFixtures())("the suggestions for the fixtures of %s can be committed", async (rule) => {
  for (const it of (await loadCases(rule)).filter(hasFix)) {
    await commitSuggestions(it).catch((error) => {
      throw new Error(`${it.title}: ${error.message}`, { cause: error });
    });
  }
});

describe.each([
  ["LF", (text) => text],
  ["CRLF and a byte order mark", (text) => `\uFEFF${text.replaceAll("\n", "\r\n")}`],
  ["no final newline", (text) => text.trimEnd()],
])("in files with %s", (_, save) => {
  const LOADER = 'resource "kubernetes_manifest" "a" {\n  manifest = yamldecode(file("a.yaml"))\n}\n';
  const cron = (schedule) =>
    `apiVersion: batch/v1\nkind: CronJob\nmetadata:\n  name: a\nspec:\n  schedule: ${schedule}\n`;

  test.each([
    ["a deletion from the first line", { "a.tf": LOADER, "a.yaml": QUOTA }, { "a.yaml": STATUS + QUOTA }],
    ["a deletion to the last line", { "a.tf": LOADER, "a.yaml": QUOTA }, { "a.yaml": QUOTA + STATUS }],
    ["an insertion after the last line", { "a.yaml": cron(UNZONED) }, { "a.yaml": cron(ZONED) }],
    ["a changed line", { "a.tf": cronJob("a", UNZONED) }, { "a.tf": cronJob("a", ZONED) }],
  ])("%s is suggested", async (_, base, changed) => {
    const { suggested } = await commitSuggestions(
      change(mapTexts(base, save), mapTexts({ ...base, ...changed }, save)),
    );
    expect(suggested).toHaveLength(1);
  });
});

test("two files that one filter mends get one comment", async () => {
  const base = { "yaml/a.yaml": QUOTA + STATUS, "yaml/b.yaml": QUOTA.replace("name: quota", "name: other") + STATUS };
  const loader = `resource "kubernetes_manifest" "all" {
  for_each = fileset(path.module, "yaml/*.yaml")
  manifest = yamldecode(file(each.value))
}
`;
  const { made } = await commitSuggestions(change(base, { ...base, "main.tf": loader }));
  expect(made).toMatchObject([{ suggestion: { file: "main.tf" } }]);
});

test("a suggestion next to a Secret's value does not repeat it", async () => {
  const head = {
    "main.tf": `resource "kubernetes_manifest" "a" {
  manifest = {
    apiVersion = "v1"
    kind       = "Secret"
    metadata   = { name = "a", namespace = "a", creationTimestamp = null }
    data       = { password = "aHVudGVyMg==" }
    status     = {}
  }
}
`,
  };
  const { made } = await commitSuggestions(change({}, head));
  expect(made.map(({ finding }) => finding.rule)).toContain("manifest-status");
  for (const { body } of made) expect(body).not.toContain("aHVudGVyMg");
});
