import { execFileSync } from "node:child_process";
import { mkdirSync, readFileSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import * as library from "../../src/index.ts";
import { commit, repository, scratch } from "../source/scratch.ts";
import { cronJob, ROOT, report } from "./run.ts";

const { directoryTree, gitTree, memoryTree, review } = library;

test("exports only what is documented", () => {
  expect(Object.keys(library).sort()).toEqual(["directoryTree", "gitTree", "memoryTree", "review"]);
});

test("gives the command line's JSON, from any kind of tree", async () => {
  const root = repository({ "old.yaml": cronJob("old") });
  commit(root, { "new.yaml": cronJob("new") });
  const expected = report(root, "--base", "HEAD~1");
  expect(expected.findings).toHaveLength(1);

  const base = gitTree(root, "HEAD~1");
  const inMemory = memoryTree({ "old.yaml": cronJob("old"), "new.yaml": cronJob("new") });
  for (const head of [gitTree(root, "HEAD"), directoryTree(root), inMemory]) {
    expect(await review({ base, head })).toEqual(expected);
  }
});

test("rejects a version that is none", async () => {
  const settings = { kubernetesVersion: "latest" };
  await expect(review({ head: memoryTree({}), settings })).rejects.toThrow("must be a version such as");
});

test("the documented example compiles against the built package, without Node's types, and runs", () => {
  const page = readFileSync(join(ROOT, "docs/library.md"), "utf8");
  const root = scratch({ "example.mts": /```ts\r?\n(.*?)```/s.exec(page)?.[1] ?? "" });
  mkdirSync(join(root, "node_modules"));
  symlinkSync(ROOT, join(root, "node_modules/kubesnag"), "junction");
  const node = (...args: string[]) => execFileSync(process.execPath, args, { cwd: root, encoding: "utf8" });
  node(join(ROOT, "node_modules/typescript/bin/tsc"), "--strict", "--module", "nodenext", "example.mts");
  expect(node("example.mjs")).toContain("report.yaml:6 cron-tz");
});
