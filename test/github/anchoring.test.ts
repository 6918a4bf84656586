import { describe, expect, test } from "vitest";
import { changedFile, drafts } from "./drafts.ts";
import { suggestionOf } from "./stand-in/suggestions.ts";
import { edit, finding, fix, numbered, saved } from "./support.ts";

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

  test("does not repeat the byte order mark that an edit of line 1 keeps", () => {
    const files = [changedFile("a.tf", "", "\uFEFFone\ntwo\n")];
    const first = fixing("a", edit("a.tf", 1, ["\uFEFFone"], ["\uFEFFzero", "one"]));
    expect(drafts(files, [first]).map(offered)).toEqual([[1, 1, ["zero", "one"]]]);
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
    const shared = { fix: fix(edit("a.tf", 2, ["line 2"], ["filter"])) };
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

  test.each([
    ["the same lines", ["new"]],
    ["other lines", ["other"]],
  ])("when another rule inserts %s at the same gap", (_, lines) => {
    const first = fixing("a", edit("a.tf", 5, ["line 5"], ["line 5", "new"]));
    const second = { ...fixing("b", edit("a.tf", 6, ["line 6"], [...lines, "line 6"])), rule: "job-suspend" };
    expect(drafts(ADDED, [first, second]).map(({ body }) => suggestionOf({ body }))).toEqual([
      ["line 5", "new"],
      undefined,
    ]);
  });

  test("when another adds the same key to the same block, but not to its sibling", () => {
    const lines = ["a {", "  x = 1", "  y = 1", "}", "a {", "  x = 1", "}"];
    const findings = [2, 3, 6].map((line) => ({
      ...fixing(`f${line}`, edit("a.tf", line, [lines[line - 1]], [lines[line - 1], `  z = ${line}`])),
      address: "resource.a",
    }));
    const made = drafts([changedFile("a.tf", "", saved(lines))], findings);
    expect(made.map(({ body }) => suggestionOf({ body }) !== undefined)).toEqual([true, false, true]);
  });

  test("and is left out when even that is too long to post", () => {
    const [{ body }] = drafts(ADDED, [fixing("a", edit("a.tf", 5, ["line 5"], ["é".repeat(40_000)]))]);
    expect(body).toMatch(/What a does\.\n\n<details>/);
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
