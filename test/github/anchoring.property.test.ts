import fc from "fast-check";
import { expect, test } from "vitest";
import { applyEdits } from "../../src/edit/apply.ts";
import { afterCommitting, changedFiles, drafts } from "./drafts.ts";
import { rowsBetween } from "./stand-in/patch.ts";
import { edit, finding, fix } from "./support.ts";

const SECRET = "password: hunter2";
const line = fc.constantFrom("a", "b", "c", "  d", "}", "", "--- x", "\\ y", "@@ z");
const newLines = fc.array(fc.constantFrom("a", "x", "}", "```", ""), { maxLength: 3 });
/** Lines passed over, lines replaced, and what replaces them. */
const step = fc.tuple(fc.nat(8), fc.integer({ min: 1, max: 3 }), newLines);

const scenario = fc.record({
  lines: fc.array(line, { minLength: 2, maxLength: 30, size: "max" }),
  /** What turns the head back into the base. Without it, the file is new. */
  undo: fc.option(
    fc.array(fc.tuple(fc.nat(), fc.nat(6), fc.array(line, { maxLength: 3 })), { minLength: 1, maxLength: 4 }),
  ),
  fixes: fc.array(fc.tuple(fc.nat(), fc.boolean(), fc.array(step, { minLength: 1, maxLength: 2 })), { maxLength: 5 }),
  secretAt: fc.nat(),
  mark: fc.constantFrom("", "\uFEFF"),
  ending: fc.constantFrom("\n", "\r\n"),
  finalNewline: fc.boolean(),
});

/** A change to one file, with findings whose fixes are shaped as the engine shapes them. */
function writeOut({ lines, undo, fixes, secretAt, mark, ending, finalNewline }) {
  const secret = 1 + (secretAt % lines.length);
  const headLines = [...lines.with(secret - 1, SECRET), "end"];
  const baseLines = undo?.reduce(
    (all, [at, count, old]) => all.toSpliced(at % (all.length + 1), count, ...old),
    headLines,
  );
  const save = (all) => mark + all.join(ending) + (finalNewline ? ending : "");
  const findings = fixes.flatMap(([start, inserts, steps], index) => {
    let next = start % headLines.length;
    const edits = steps.flatMap(([passed, count, added], number) => {
      const from = number === 0 ? next : next + 1 + passed;
      const before = headLines.slice(from, from + count);
      const after = inserts ? [...before, ...added] : added;
      next = from + count;
      if (before.length === 0 || before.includes(SECRET) || (after.join("\n") === "" && after.length > 0)) return [];
      const marked = (all) => all.map((text, row) => (from + row === 0 ? mark + text : text));
      return [edit("a.tf", from + 1, marked(before), marked(after))];
    });
    return edits[0] ? [finding(`f${index}`, "a.tf", edits[0].line, { rule: `r${index}`, fix: fix(...edits) })] : [];
  });
  const head = { "a.tf": save(headLines) };
  const files = changedFiles(baseLines ? { "a.tf": save(baseLines) } : {}, head);
  return {
    head,
    files,
    made: drafts(files, findings, { secretLines: [{ file: "a.tf", line: secret, endLine: secret }] }),
  };
}

/** A suggestion on line 1 may lose the byte order mark. */
const unmarked = (text: string) => text.replace(/^\uFEFF/, "");

test("every anchor is in the diff, and suggestions do what their fixes do, alone and together", () => {
  const seen = { alone: 0, together: 0, distant: 0, refused: 0 };
  const property = fc.property(scenario, (given) => {
    const { head, files, made } = writeOut(given);
    for (const { anchor, body } of made) {
      expect(body).not.toMatch(/hunter2|\r|\uFEFF/);
      if (anchor.on !== "file")
        expect(rowsBetween(files[0].patch, anchor.on, anchor.line, anchor.endLine)).toBeDefined();
    }
    const suggested = made.filter(({ suggestion }) => suggestion);
    for (const draft of suggested) {
      const text = afterCommitting([draft], files, head)["a.tf"];
      expect(unmarked(text)).toBe(unmarked(applyEdits(head["a.tf"], draft.finding.fix.edits)));
    }
    const together = afterCommitting(suggested, files, head)["a.tf"];
    const growth = (text: string) => text.split("\n").length - head["a.tf"].split("\n").length;
    const growths = suggested.map((draft) => growth(afterCommitting([draft], files, head)["a.tf"]));
    expect(growth(together)).toBe(growths.reduce((sum, lines) => sum + lines, 0));

    seen.alone += suggested.length;
    seen.together += Number(suggested.length > 1);
    seen.distant += suggested.filter(({ finding }) => finding.fix.edits.length > 1).length;
    seen.refused += made.length - suggested.length;
  });
  fc.assert(property, { seed: 1, numRuns: 1500 });
  for (const count of Object.values(seen)) expect(count).toBeGreaterThan(30);
});
