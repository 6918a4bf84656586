import { chmodSync, existsSync, rmSync, symlinkSync, utimesSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { workingTree } from "../../src/source/working-tree.ts";
import { commit, contents, git, repository, scratch, write } from "./scratch.ts";

async function ids(root: string) {
  return Object.fromEntries((await workingTree(root).list()).map(({ path, id }) => [path, id ?? null]));
}

test("takes ids from the index, and has none for modified and untracked files", async () => {
  const root = repository({ "same.tf": "a", "staged.tf": "b", "edited.tf": "c", "deleted.tf": "d" });
  write(root, { "staged.tf": "staged", "edited.tf": "edited", "new dir/new.tf": "new", "intent.tf": "intent" });
  git(root, "add", "staged.tf");
  git(root, "add", "--intent-to-add", "intent.tf");
  rmSync(join(root, "deleted.tf"));
  expect(await ids(root)).toEqual({
    "same.tf": git(root, "rev-parse", ":same.tf"),
    "staged.tf": git(root, "rev-parse", ":staged.tf"),
    "edited.tf": null,
    "intent.tf": null,
    "new dir/new.tf": null,
  });
  expect(await contents(workingTree(root))).toMatchObject({ "edited.tf": "edited", "new dir/new.tf": "new" });
});

test("leaves out ignored files, tool folders and nested repositories", async () => {
  const root = repository({ ".gitignore": "out/\n" });
  write(root, { "out/a.tf": "", "app/.terraform/modules/a.tf": "", "nested/a.tf": "" });
  git(join(root, "nested"), "init");
  expect(Object.keys(await ids(root))).toEqual([".gitignore"]);
});

test("sees edits that git was told to overlook", async () => {
  const root = repository({ "assumed.tf": "a", "skipped.tf": "b" });
  git(root, "update-index", "--assume-unchanged", "assumed.tf");
  git(root, "update-index", "--skip-worktree", "skipped.tf");
  write(root, { "assumed.tf": "edited", "skipped.tf": "edited" });
  expect(await ids(root)).toEqual({ "assumed.tf": null, "skipped.tf": null });
});

test("does not take files outside a sparse checkout for deleted", async () => {
  const files = { "away/a.tf": "a", "here/b.tf": "b", "yonder/c.tf": "c" };
  const root = repository(files);
  git(root, "sparse-checkout", "set", "here");
  expect(existsSync(join(root, "away"))).toBe(false);
  expect(await contents(workingTree(root))).toEqual(files);
});

test("lists a file in conflict once", async () => {
  const root = repository({ "a.tf": "base" });
  git(root, "branch", "other");
  commit(root, { "a.tf": "ours" });
  git(root, "switch", "other");
  commit(root, { "a.tf": "theirs" });
  expect(() => git(root, "merge", "main")).toThrow();
  expect(await workingTree(root).list()).toEqual([{ path: "a.tf", kind: "file" }]);
});

test("does not read through a folder that became a symlink", async () => {
  const [root, outside] = [repository({ "app/a.tf": "a" }), scratch({ "a.tf": "private" })];
  rmSync(join(root, "app"), { recursive: true });
  symlinkSync(outside, join(root, "app"));
  expect(await contents(workingTree(root))).toEqual({ app: outside });
});

test.each(["core.fsmonitor", "filter.a=b.clean", "filter.a=b.process"])("does not run %s", async (key) => {
  const root = repository({ ".gitattributes": "*.tf filter=a=b\n", "a.tf": "a" });
  const tools = scratch({ hook: '#!/bin/sh\ntouch "$0.ran"\n' });
  chmodSync(join(tools, "hook"), 0o755);
  git(root, "config", key, join(tools, "hook"));
  git(root, "config", "filter.a=b.required", "true");
  // With an index older than its files, git has to hash them.
  utimesSync(join(root, ".git/index"), 1, 1);

  expect(await contents(workingTree(root))).toMatchObject({ "a.tf": "a" });
  expect(existsSync(join(tools, "hook.ran"))).toBe(false);

  try {
    git(root, "diff-files");
  } catch {
    // The hook speaks no protocol; it only shows that plain git would have run it.
  }
  expect(existsSync(join(tools, "hook.ran"))).toBe(true);
});
