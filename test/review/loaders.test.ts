import { expect, test } from "vitest";
import { mayLoad } from "../../src/review/scope/loaders.ts";

const loads = (text, path) => mayLoad(text, "app", [path], undefined);

test.each([
  '[for name in sort(fileset(path.module, "patches/*")) : filesha256(name)]',
  '[for name in fileset(path.module, "patches/*") : file("${path.module}/${name}")]',
  'file("./patches/one.json")',
])("%s may load a file in its folder, and none elsewhere", (text) => {
  expect(loads(text, "app/patches/one.json")).toBe(true);
  expect(loads(text, "notes/one.json")).toBe(false);
});

test("a relative path may start in a caller", () => {
  expect(loads('[for name in fileset(path.module, "patches/*") : file(name)]', "live/patches/one.json")).toBe(true);
});

test.each([
  '[for name in fileset(path.module, "patches/*") : file(var.paths[name])]',
  '[for name in fileset(path.module, "patches/*") : file(other)]',
  '[for name in fileset(path.module, "${var.folder}/*") : file(name)]',
  'file("patches/../../notes/one.json")',
  'file("patches/${var.step}/one.json")',
])("%s may load a file elsewhere", (text) => {
  expect(loads(text, "notes/one.json")).toBe(true);
});
