import { readdirSync, readFileSync } from "node:fs";
import { expect, test } from "vitest";

// A folder of src may import only from itself and from those before it.
const layers = [
  "text",
  "source",
  "hcl",
  "value",
  "yaml",
  "cron",
  "terraform",
  "provider",
  "kubernetes",
  "edit",
  "checks",
  "config",
  "review",
  "output",
  "github",
  "action",
  "app",
  "cli",
];
const source = new URL("../src/", import.meta.url);

test("imports point downwards", () => {
  const upward = readdirSync(source, { recursive: true })
    .filter((path) => path.endsWith(".ts") && path.includes("/"))
    .flatMap((path) => {
      const own = layers.indexOf(path.split("/")[0]);
      const imports = readFileSync(new URL(path, source), "utf8").matchAll(/^import (?!type)[^;]* from "(\.[^"]+)"/gm);
      const targets = Array.from(imports, ([, target]) =>
        new URL(target, new URL(path, source)).href.slice(source.href.length),
      );
      return targets
        .filter((target) => layers.indexOf(target.split("/")[0]) > own)
        .map((target) => `${path} -> ${target}`);
    });
  expect(upward).toEqual([]);
});
