import { structuredPatch } from "diff";
import { describe, expect, test } from "vitest";
import { type Case, hasFix, loadCases, rulesWithFixtures, type Texts } from "../conformance/cases.ts";
import { layOut } from "../conformance/kit/layout.ts";
import { fixInMemory, review } from "../conformance/review.ts";
import { placeOf } from "../src/output/summary.ts";
import type { DetailedFinding, ReviewResult } from "../src/review/result.ts";

function linesOf({ base, head }: Case, { side, file, line, endLine }: DetailedFinding) {
  return ((side === "base" ? base : head)[file] ?? "")
    .split("\n")
    .slice(line - 1, endLine)
    .join("\n");
}

function diff(before: Texts, after: Texts) {
  return Object.entries(after).flatMap(([path, text]) =>
    structuredPatch(path, path, before[path] ?? "", text, "", "", { context: 1 }).hunks.flatMap(
      ({ oldStart, lines }) => [`@@ ${path}:${oldStart}`, ...lines.map((line) => line.replace("\r", "␍"))],
    ),
  );
}

function transcript({ title }: Case, { findings, skipped }: ReviewResult) {
  const lines = [
    ...findings.flatMap((it) => [
      `${it.side} ${it.file}:${it.line}-${it.endLine} ${it.severity} ${it.rule} ${it.address} ${it.fingerprint}`,
      `  ${it.title}`,
      `  ${it.message}`,
    ]),
    ...skipped.map((it) => `not checked ${placeOf(it)}: ${it.reason}`),
  ];
  return lines.length > 0 ? `=== ${title}\n${lines.join("\n")}\n\n` : "";
}

async function expectFindings(it: Case) {
  const { findings, skipped: all } = await review(it);
  // No chart is rendered, so every template that a fixture adds is listed.
  const skipped = all.filter(({ file }) => !file.startsWith("chart/templates/"));
  const expected = it.fixture.finds ?? [];
  expect(findings.map(({ rule, file, fix }) => ({ rule, file, fix: fix?.kind }))).toEqual(
    expected.map(({ rule = it.rule, file = "main.tf", fix }) => ({ rule, file, fix })),
  );
  for (const [index, finding] of findings.entries()) {
    const { at, severity, says = [] } = expected[index] ?? {};
    if (at) expect(linesOf(it, finding)).toContain(at);
    if (severity) expect(finding.severity).toBe(severity);
    for (const pattern of [says].flat()) expect(finding.message).toMatch(pattern);
  }
  expect(skipped.filter(({ reason }) => reason.includes("internal error"))).toEqual([]);
  if (it.fixture.skips) expect(skipped).not.toEqual([]);
  else if (it.fixture.outcome || it.fixture.skips === false) expect(skipped).toEqual([]);
}

async function expectCleanFix(it: Case) {
  const fixed = await fixInMemory(it);
  const unfixable = it.fixture.finds?.filter(({ fix }) => !fix) ?? [];
  const { findings } = await review(it, fixed);
  expect(findings.map(({ rule }) => rule)).toEqual(unfixable.map(({ rule = it.rule }) => rule));
  for (const [path, text] of Object.entries(fixed)) {
    if (path.endsWith(".tf") && !it.fixture.verbatim) expect(text).toBe(layOut(text));
  }
}

for (const rule of rulesWithFixtures()) {
  describe(rule, async () => {
    const cases = await loadCases(rule);
    for (const it of cases) {
      test(it.title, async () => {
        await expectFindings(it);
        if (hasFix(it)) await expectCleanFix(it);
      }, 60_000);
    }

    test("the whole of every finding", async () => {
      const sections = [];
      for (const it of cases) sections.push(transcript(it, await review(it)));
      await expect(sections.join("")).toMatchFileSnapshot(`../fixtures/rules/${rule}.txt`);
    });

    test.runIf(cases.some(hasFix))("the text of every fix", { timeout: 120_000 }, async () => {
      const sections = [];
      for (const it of cases.filter(hasFix)) {
        sections.push([`=== ${it.title}`, ...diff(it.head, await fixInMemory(it)), ""].join("\n"));
      }
      await expect(sections.join("\n")).toMatchFileSnapshot(`../fixtures/rules/${rule}.diff`);
    });
  });
}
