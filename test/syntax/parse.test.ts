import fc from "fast-check";
import { expect, test } from "vitest";
import { disagreement } from "../../bench/parser-agreement.ts";
import { expressions, files } from "../../fixtures/expressions.ts";
import { parseHcl } from "../../src/syntax/hcl/parse.ts";
import { deployment, LIMITED } from "../review/support.ts";

const samples = [
  deployment(LIMITED),
  files["variables.tf"],
  '\uFEFF# größe 😀\r\na "b" c { d = 1 }\r\n/* x */ e {\r\n  f = <<-A\r\n    g\r\n    A\r\n}',
  'a = {\n  x = y\n  (k) = 2 // c\n  "z" : provider::kubernetes::manifest_decode(b...)\n}\ndynamic port {\n  content {}\n}\n',
  ...expressions.map((expression) => `a = ${expression}\n`),
];

test("agrees with HashiCorp's parser on the samples", async () => {
  for (const text of samples) {
    expect(parseHcl(text).body.items).not.toEqual([]);
    expect(await disagreement(text), text).toBeUndefined();
  }
});

test("agrees with HashiCorp's parser on random edits", async () => {
  const pieces = [
    ...'{}[]()"\\,.:=?*-!<>#/$%~ \n\ta1',
    "",
    "",
    "${",
    "%{",
    "<<A\n",
    "for ",
    " if ",
    "/*",
    "*/",
    "=>",
    "...",
    "é",
  ];
  const edit = fc.record({ at: fc.nat(), cut: fc.nat(3), piece: fc.constantFrom(...pieces) });
  const apply = (text, { at, cut, piece }) => {
    const letters = [...text];
    letters.splice(at % letters.length, cut, piece);
    return letters.join("");
  };
  const edited = fc
    .tuple(fc.constantFrom(...samples.slice(0, 45)), fc.array(edit, { minLength: 1, maxLength: 2 }))
    .map(([text, edits]) => edits.reduce(apply, text));
  await fc.assert(
    fc.asyncProperty(edited, async (text) => {
      expect(await disagreement(text)).toBeUndefined();
    }),
    { seed: 20261225, numRuns: Number(process.env.EDITS ?? 2000), endOnFailure: true },
  );
});

test("ranges count UTF-16 units, and conditionals group to the right", () => {
  const text = 'a = "😀"\nb = p ? 1 : q ? 2 : 3\n';
  const { value } = parseHcl(text).body.items[1];
  expect(text.slice(value.whenFalse.start, value.whenFalse.end)).toBe("q ? 2 : 3");
});
