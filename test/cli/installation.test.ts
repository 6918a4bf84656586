import { spawnSync } from "node:child_process";
import { cpSync, readdirSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { scratch } from "../source/scratch.ts";
import { cronJob, ROOT } from "./run.ts";

const BUNDLES = readdirSync(join(ROOT, "dist")).filter((name) => /\.[cm]js$/.test(name));
const LIBRARIES = BUNDLES.filter((name) => name.startsWith("lib-"));

/** Runs a copy of the built files, after `damage`, in a folder with one finding. */
function runCopy(command: string, damage: (dist: string) => void) {
  const dist = join(scratch(), "dist");
  for (const name of BUNDLES) cpSync(join(ROOT, "dist", name), join(dist, name));
  damage(dist);
  const cwd = scratch({ "a.yaml": cronJob("a") });
  return spawnSync(process.execPath, [join(dist, "cli.mjs"), command], { cwd, env: {}, encoding: "utf8" });
}

const refusal = (name: string) => ({
  status: 2,
  stdout: "",
  stderr: expect.stringMatching(`^kubesnag: the installation is broken: dist/${name} .*\n$`),
});

test("a whole copy exits with 1 for its finding", () => {
  expect(LIBRARIES).toContain("lib-yaml.cjs");
  expect(runCopy("check", () => {})).toMatchObject({ status: 1, stderr: "" });
});

test.each([
  ...["cli-main.cjs", ...LIBRARIES].map((name) => [name, "check"]),
  ["serve.mjs", "serve"],
  ["review-worker.mjs", "serve"],
])("without %s, %s exits with 2 and names the file in one line", (name, command) => {
  expect(runCopy(command, (dist) => rmSync(join(dist, name)))).toMatchObject(refusal(name));
});

test.each([
  ["empty", ""],
  ["cut short", "function main("],
])("a bundle that is %s exits with 2", (_, text) => {
  const run = runCopy("check", (dist) => writeFileSync(join(dist, "cli-main.cjs"), text));
  expect(run).toMatchObject(refusal("cli-main.cjs"));
});
