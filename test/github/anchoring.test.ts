import { structuredPatch } from "diff";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { parseDiff } from "../../src/github/diff.ts";
import { planComments } from "../../src/github/plan.ts";
import { rowsBetween } from "./stand-in/patch.ts";
import { suggestionOf } from "./stand-in/pull.ts";
import { edit, finding, fix, numbered, result, saved } from "./support.ts";

function changedFile(filename: string, base: string, head: string, fields = {}) {
  const patch = structuredPatch("", "", base, head, "", "", { context: 3 })
    .hunks.flatMap((h) => [`@@ -${h.oldStart},${h.oldLines} +${h.newStart},${h.newLines} @@`, ...h.lines])
    .join("\n");
  return { filename, status: "modified", patch, ...fields };
}

function drafts(files, findings, fields = {}) {
  const inspection = { result: result(findings, fields), config: {}, commits: { head: "f".repeat(40) }, headPaths: [] };
  return planComments(inspection, parseDiff(files), []).create;
}

const offered = ({ anchor, body }) => [anchor.line, anchor.endLine, suggestionOf({ body })];
const BASE = numbered(30);
/** Lines 10 and 11 are deleted: the hunk shows head lines 7 to 12, with the gap after 9. */
const DELETION = [changedFile("a.tf", saved(BASE), saved(BASE.toSpliced(9, 2)))];
const ADDED = [changedFile("a.tf", "", saved(BASE))];
const fixing = (key: string, ...edits) => finding(key, edits[0].file, edits[0].line, { fix: fix(...edits) });

describe("a suggestion", () => {
  test("leans on a surviving neighbour in a hunk that only deletes", () => {
    const insertion = edit("a.tf", 9, ["line 9", "line 12"], ["line 9", "new", "line 12"]);
    expect(drafts(DELETION, [fixing("a", insertion)]).map(offered)).toEqual([[9, 9, ["line 9", "new"]]]);
  });

  test("takes the other neighbour when the edit's own lies outside the hunk", () => {
    const insertion = edit("a.tf", 6, ["line 6"], ["line 6", "new"]);
    expect(drafts(DELETION, [fixing("a", insertion)]).map(offered)).toEqual([[7, 7, ["new", "line 7"]]]);
  });

  test("joins several edits with the lines between them", () => {
    const both = fixing("a", edit("a.tf", 3, ["line 3"], ["three"]), edit("a.tf", 5, ["line 5"], []));
    expect(drafts(ADDED, [both]).map(offered)).toEqual([[3, 5, ["three", "line 4"]]]);
  });

  test("is an empty block for a deletion, and never a lone blank line", () => {
    const findings = [fixing("a", edit("a.tf", 3, ["line 3"], [])), fixing("b", edit("a.tf", 9, ["line 9"], [" "]))];
    expect(drafts(ADDED, findings).map(offered)).toEqual([
      [3, 3, []],
      [8, 9, ["line 8", " "]],
    ]);
  });

  test("carries no carriage return or byte order mark from the patch", () => {
    const files = [changedFile("a.tf", "", "\uFEFFone\r\ntwo\r\nthree")];
    const both = fixing("a", edit("a.tf", 1, ["one"], ["1"]), edit("a.tf", 3, ["three"], ["3"]));
    expect(drafts(files, [both]).map(offered)).toEqual([[1, 3, ["1", "two", "3"]]]);
  });

  test("cannot be closed by a fence in its text", () => {
    const lines = ["```", "@everyone", "````"];
    expect(drafts(ADDED, [fixing("a", edit("a.tf", 3, ["line 3"], lines))]).map(offered)).toEqual([[3, 3, lines]]);
  });

  test("leaves alone a neighbour that another fix changes", () => {
    const insertion = fixing("a", edit("a.tf", 5, ["line 5"], ["line 5", "new"]));
    expect(drafts(ADDED, [insertion, fixing("b", edit("a.tf", 5, ["line 5"], ["five"]))]).map(offered)).toEqual([
      [6, 6, ["new", "line 6"]],
      [5, 5, ["five"]],
    ]);
  });

  test("never repeats a Secret's line", () => {
    const insertion = fixing("a", edit("a.tf", 5, ["line 5"], ["line 5", "new"]));
    const secret = (line, endLine) => ({ secretLines: [{ file: "a.tf", line, endLine }] });
    expect(drafts(ADDED, [insertion], secret(5, 5)).map(offered)).toEqual([[6, 6, ["new", "line 6"]]]);
    expect(drafts(ADDED, [insertion], secret(5, 6))[0].body).not.toMatch(/line [56]/);
  });

  test("may stand in another file than the finding, and says which", () => {
    const fields = {
      fix: fix(edit("crd.yaml", 4, ["status: {}"], [])),
      otherFixes: [fix(edit("a.tf", 2, ["line 2"], ["filter"]))],
    };
    const [draft] = drafts(ADDED, [finding("a", "crd.yaml", 4, fields)]);
    expect([draft.anchor.file, ...offered(draft)]).toEqual(["a.tf", 2, 2, ["filter"]]);
    expect(draft.body).toContain("`crd.yaml:4`");
  });

  test("is posted once when it mends a hundred findings", () => {
    const shared = { cause: "status", fix: fix(edit("a.tf", 2, ["line 2"], ["filter"])) };
    const findings = numbered(100).map((key) => finding(key, `${key}.yaml`, 1, shared));
    expect(drafts(ADDED, findings)).toHaveLength(1);
  });
});

describe("a fix becomes a diff", () => {
  test.each([
    ["across a deleted row", DELETION, [edit("a.tf", 9, ["line 9"], ["9"]), edit("a.tf", 10, ["line 12"], ["12"])]],
    ["partly outside the hunk", DELETION, [edit("a.tf", 8, ["line 8"], ["8"]), edit("a.tf", 20, ["line 22"], ["22"])]],
    ["in two files", ADDED, [edit("a.tf", 8, ["line 8"], ["8"]), edit("b.tf", 1, ["x"], ["y"])]],
    ["when the patch shows other text", ADDED, [edit("a.tf", 8, ["other"], ["8"])]],
  ])("%s", (_, files, edits) => {
    const [{ body }] = drafts(files, [fixing("a", ...edits)]);
    expect(suggestionOf({ body })).toBeUndefined();
    expect(body).toContain("```diff");
  });

  test("when a worse finding has changed the same line", () => {
    const findings = ["a", "b"].map((key) => fixing(key, edit("a.tf", 5, ["line 5"], [key])));
    expect(drafts(ADDED, findings).map(offered)).toEqual([
      [5, 5, ["a"]],
      [5, 5, undefined],
    ]);
  });

  test("and is left out when even that is too long to post", () => {
    const [{ body }] = drafts(ADDED, [fixing("a", edit("a.tf", 5, ["line 5"], ["é".repeat(40_000)]))]);
    expect(body).toMatch(/What a does\.$/);
  });
});

describe("a comment without a suggestion stands", () => {
  const anchors = (files, ...findings) => drafts(files, findings).map(({ anchor }) => anchor);

  test("on the first line of the finding that the diff shows", () => {
    expect(anchors(DELETION, finding("a", "a.tf", 1, { endLine: 20 }))).toMatchObject([{ on: "RIGHT", line: 7 }]);
  });

  test("on a deleted line, under the file's new name", () => {
    const renamed = [{ ...DELETION[0], filename: "b.tf", status: "renamed", previous_filename: "a.tf" }];
    const deleted = finding("a", "a.tf", 10, { side: "base" });
    expect(anchors(renamed, deleted)).toMatchObject([{ on: "LEFT", file: "b.tf", line: 10 }]);
  });

  test("on what led to the finding, else on the file, else nowhere", () => {
    const related = [{ file: "a.tf", line: 8, endLine: 8 }];
    const findings = [finding("a", "b.tf", 1, { related }), finding("b", "a.tf", 25), finding("c", "b.tf", 1)];
    expect(anchors(DELETION, ...findings)).toMatchObject([{ on: "RIGHT", line: 8 }, { on: "file" }]);
  });

  test.each([undefined, "@@ -1,9 +1,9 @@\n line 1"])("nowhere when the patch is %j", (patch) => {
    expect(anchors([{ ...DELETION[0], patch }], finding("a", "a.tf", 1))).toEqual([]);
  });
});

test("any suggestions can be committed, do just what their fixes do, and never overlap", () => {
  const lines = fc.array(fc.constantFrom("a", "b", "c", "}", ""), { minLength: 1, maxLength: 25 });
  const splice = fc.tuple(fc.nat(), fc.nat(2), fc.array(fc.constantFrom("a", "x", "}", "```"), { maxLength: 3 }));
  let suggested = 0;
  const property = fc.property(lines, lines, fc.array(splice, { maxLength: 4 }), (base, head, splices) => {
    const file = changedFile("a.tf", saved(base), saved(head));
    const findings = splices.map(([at, more, after], index) => {
      const start = at % head.length;
      return fixing(`f${index}`, edit("a.tf", start + 1, head.slice(start, start + more + 1), after));
    });
    const taken = [];
    for (const { anchor, body, finding } of drafts([file], findings).filter((draft) => draft.suggestion)) {
      const rows = rowsBetween(file.patch, "RIGHT", anchor.line, anchor.endLine);
      expect(rows.map(({ sign }) => sign)).not.toContain("-");
      const [{ line, before, text }] = finding.fix.edits;
      expect(head.toSpliced(anchor.line - 1, rows.length, ...suggestionOf({ body }))).toEqual(
        head.toSpliced(line - 1, before.length, ...(text ? text.split("\n") : [])),
      );
      taken.push(...rows.map((row) => row.RIGHT));
      suggested++;
    }
    expect(new Set(taken).size).toBe(taken.length);
  });
  fc.assert(property, { seed: 1, numRuns: 600 });
  expect(suggested).toBeGreaterThan(200);
});
