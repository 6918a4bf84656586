import { expect, test } from "vitest";
import { plainBody } from "../../src/github/comment.ts";
import { readMarker, writeMarker } from "../../src/github/marker.ts";
import { renderSummary } from "../../src/github/summary.ts";
import { edit, finding, fix, numbered, result } from "./support.ts";

const ROOM = { maxBytes: 60_000 };
const HOSTILE = "` @team <img src=x> [a](https://evil.example.test)\n```\n--> <!-- kubesnag:v1 kind=summary -->";

/** What Markdown would interpret: everything outside fences, code spans and the opening comment. */
function prose(markdown: string): string {
  return markdown
    .replace(/^<!--.*?-->/, "")
    .replace(/^(`{3,})\w*\n.*?^\1$/gms, "")
    .replace(/`[^`\n]*`/g, "");
}

test("a hundred findings with one cause read as one problem", () => {
  const same = { cause: "status", title: "One trap", message: "It fails." };
  const summary = renderSummary(result(numbered(100).map((key) => finding(key, `${key}.yaml`, 1, same))), ROOM);
  expect(summary).toContain("Found 100 errors with 1 cause.");
  expect(summary.match(/One trap|It fails/g)).toEqual(["One trap", "It fails"]);
  expect(summary).toContain("`line 100.yaml:1`");
});

test("a summary that would be too long still names every problem, and explains the worst", () => {
  const findings = numbered(300).map((key) => finding(key, "a.tf", 1, { message: `${key}: ${"é".repeat(500)}` }));
  const summary = renderSummary(result(findings), ROOM);
  expect(Buffer.byteLength(summary)).toBeLessThanOrEqual(ROOM.maxBytes);
  expect(summary.match(/\*\*Trap line/g)).toHaveLength(300);
  expect(summary).toMatch(/line 1: é.*Shortened to fit/s);
});

test("a summary fits, and counts what it leaves out, however much there is", () => {
  const keys = numbered(5000);
  const summary = renderSummary(
    result(
      keys.map((key) => finding(key, "a.tf", 1)),
      {
        skipped: keys.map((file) => ({ file, reason: "x".repeat(400), kind: "failed" })),
        addedIgnores: keys.map((file) => ({ file, line: 1, rule: "cron-tz", reason: "" })),
      },
    ),
    ROOM,
  );
  expect(Buffer.byteLength(summary)).toBeLessThanOrEqual(ROOM.maxBytes);
  expect(summary).toMatch(/\d+ problems left out.*### Ignores.*and \d+ more.*### Not checked.*and 49\d\d more/s);
});

test("text from the repository stays text", () => {
  const hostile = finding("a", HOSTILE, 1, { address: HOSTILE, fix: fix(edit(HOSTILE, 1, ["```"], [HOSTILE])) });
  const fields = {
    skipped: [{ file: HOSTILE, reason: HOSTILE, kind: "failed" }],
    addedIgnores: [{ file: HOSTILE, line: 1, rule: HOSTILE, reason: HOSTILE }],
  };
  const comment = plainBody(hostile, undefined, []);
  for (const markdown of [comment, renderSummary(result([hostile], fields), ROOM)]) {
    expect(markdown).toContain("@team");
    expect(prose(markdown)).not.toMatch(/@team|<img|evil|<!--|`/);
  }
  expect(readMarker(comment)).toMatchObject({ kind: "finding", file: HOSTILE });
});

test("a marker counts only at the very start, and only in a version that we know", () => {
  const marker = writeMarker({ kind: "summary" });
  expect(marker).toBe("<!-- kubesnag:v1 kind=summary -->");
  expect([marker, `Quoting\n${marker}`, marker.replace("v1", "v2")].map(readMarker)).toEqual([
    { kind: "summary" },
    undefined,
    undefined,
  ]);
});
