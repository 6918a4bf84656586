import { expect, test } from "vitest";
import { textsDiffer } from "../../src/value/texts-differ.ts";

const withHoles = (text) => text.replace(/<(\w)>/g, "\uE000$1\uE001");

test.each([
  ["old", "new", true],
  ["app", "app", false],
  ["app", "app-app", true],
  ["<a>-old", "<a>-new", true],
  ["<a>", "<a>-new", true],
  ["old-<a>", "new-<b>", true],
  ["<a>", "<b>", false],
  ["app", "<a>", false],
  ["app-prod", "app-<a>", false],
  ["x<a>", "<a>x", false],
  ["<a>", "<a><b>", false],
])("%s and %s certainly differ: %s", (a, b, differ) => {
  expect(textsDiffer(withHoles(a), withHoles(b))).toBe(differ);
  expect(textsDiffer(withHoles(b), withHoles(a))).toBe(differ);
});
