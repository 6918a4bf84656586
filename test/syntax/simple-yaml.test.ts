import fc from "fast-check";
import { expect, test } from "vitest";
import { parseAnyYaml } from "../../src/syntax/yaml/parse.ts";
import { parseSimpleYaml } from "../../src/syntax/yaml/simple.ts";

const SAMPLE = `# a comment
---
apiVersion: v1
kind: "List"
metadata:
  labels: {}
  empty:
  'quoted key': a b:c#d   # a comment
items:
- name: web
  args: [ "a", b, -1 ]
  ports:
    -   port: 80

    # between
    - plain
  url: https://example.test/a?b=c
--- # the second
- a
`;

test("a usual manifest is read without the library, to the same nodes", () => {
  expect(parseSimpleYaml(SAMPLE)).toEqual(parseAnyYaml(SAMPLE));
});

test.each([
  ["an anchor", "a: &x 1\nb: *x"],
  ["a block scalar", "a: |\n  text"],
  ["a scalar over two lines", "a: one\n  two"],
  ["an escape", 'a: "\\n"'],
  ["a tab", "a:\tb"],
  ["an error", "a: b: c"],
  ["deep nesting", Array.from({ length: 300 }, (_, depth) => `${" ".repeat(depth)}a:`).join("\n")],
])("%s is left to the library", (_, text) => {
  expect(parseSimpleYaml(text)).toBeUndefined();
});

test("whatever it reads of an edited text, the library reads alike", () => {
  const pieces = [..." \n-:#'\"[]{},?&*!|>%.a", "", "  ", "- ", ": ", " #", "\n  ", "\n---\n", "\n...\n", "\u00a0"];
  const edit = fc.tuple(fc.nat(SAMPLE.length), fc.nat(6), fc.constantFrom(...pieces));
  let read = 0;
  fc.assert(
    fc.property(fc.array(edit, { minLength: 1, maxLength: 3 }), (edits) => {
      const text = edits.reduce((it, [at, length, piece]) => it.slice(0, at) + piece + it.slice(at + length), SAMPLE);
      const documents = parseSimpleYaml(text);
      if (!documents) return;
      read += 1;
      expect(documents).toEqual(parseAnyYaml(text));
    }),
    { numRuns: 10_000, seed: 1 },
  );
  expect(read).toBeGreaterThan(500);
}, 60_000);
