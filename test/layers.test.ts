import { readdirSync, readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { checks } from "../src/checks/index.ts";

// A folder of src may import only from itself and from those before it. The files at the top come first.
const layers = [
  "text",
  "source",
  "value",
  "syntax",
  "terraform",
  "terragrunt",
  "kubernetes",
  "providers",
  "objects",
  "changes",
  "edit",
  "hand-over",
  "checks",
  "config",
  "review",
  "migrate",
  "output",
  "github",
  "action",
  "app",
  "cli",
];
const source = new URL("../src/", import.meta.url);
const files = readdirSync(source, { recursive: true }).filter((path) => path.endsWith(".ts") && path.includes("/"));

/** Types count too, and so do `export … from` and `import()`. */
const imports = files.flatMap((from) => {
  const url = new URL(from, source);
  const targets = readFileSync(url, "utf8").matchAll(/(?:from |import\()"(\.[^"]+)"/g);
  return Array.from(targets, ([, target]) => ({ from, to: new URL(target, url).href.slice(source.href.length) }));
});
const layerOf = (path) => layers.indexOf(path.split("/")[0]);

test("every folder is a layer", () => {
  expect(files.filter((path) => layerOf(path) < 0)).toEqual([]);
});

test("imports point downwards", () => {
  expect(imports.filter(({ from, to }) => layerOf(to) > layerOf(from))).toEqual([]);
});

test("checks holds only rules, their list and their support, and no rule imports another", () => {
  const ownerOf = (path) => /^checks\/([\w-]+)/.exec(path)?.[1];
  const ids = checks.map(({ id }) => id);
  expect([...new Set(files.map(ownerOf).filter(Boolean))].sort()).toEqual([...ids, "index", "support"].sort());
  const isOther = ({ from, to }) => ids.includes(ownerOf(to)) && ![ownerOf(to), "index"].includes(ownerOf(from));
  expect(imports.filter(isOther)).toEqual([]);
});
