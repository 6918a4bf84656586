import { existsSync, readdirSync, readFileSync } from "node:fs";
import { join, posix } from "node:path";
import { expect, test } from "vitest";
import { ROOT } from "../cli/run.ts";

const read = (path) => readFileSync(join(ROOT, path), "utf8");
const prose = (path) => read(path).replace(/^ *```.*?^ *```/gms, "");
const packed = ["README.md", ...JSON.parse(read("package.json")).files];
const docs = readdirSync(join(ROOT, "docs"), { recursive: true }).map((it) => `docs/${it}`);

const anchorsOf = (path) =>
  Array.from(prose(path).matchAll(/^#+ (.*)/gm), ([, heading]) =>
    heading
      .toLowerCase()
      .replace(/[^\w -]/g, "")
      .replaceAll(" ", "-"),
  );

test("every link between pages leads to a file of the package, and to a heading in it", () => {
  const pages = ["README.md", "CONTRIBUTING.md", ...docs.filter((it) => it.endsWith(".md"))];
  const links = pages.flatMap((page) =>
    Array.from(prose(page).matchAll(/\]\((?!https?:)([^)#]*)#?([^)]*)\)/g), ([, file, anchor]) => ({
      page,
      path: file ? posix.join(posix.dirname(page), file) : page,
      anchor,
    })),
  );
  const isSound = ({ path, anchor }) =>
    packed.some((it) => `${path}/`.startsWith(`${it}/`)) &&
    existsSync(join(ROOT, path)) &&
    (!anchor || anchorsOf(path).includes(anchor));
  expect(links.length).toBeGreaterThan(100);
  expect(links.filter((it) => !isSound(it))).toEqual([]);
});
