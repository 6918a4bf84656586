import { existsSync, rmSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { describe, expect, test } from "vitest";
import { LIMITS } from "../../src/limits.ts";
import { mergeBase } from "../../src/source/git-refs.ts";
import { gitTree } from "../../src/source/git-tree.ts";
import { commit, contents, git, repository, scratch, write } from "./scratch.ts";

describe("gitTree", () => {
  test("reads the commit, from the top, whatever is on disk", async () => {
    const files = { "a b/blå\t\n.tf": "x = 1\r\n", empty: "", "long.yml": "0123456789\n".repeat(50_000), z: "z" };
    const root = repository(files);
    write(root, { z: "edited" });
    expect(await contents(gitTree(join(root, "a b"), "main"))).toEqual(files);
  });

  test("gives blob ids, lists symlinks and leaves submodules out", async () => {
    const root = repository({ "a.tf": "a" });
    symlinkSync("a.tf", join(root, "link.tf"));
    git(root, "add", "link.tf");
    git(root, "update-index", "--add", "--cacheinfo", `160000,${git(root, "rev-parse", "HEAD")},vendor`);
    git(root, "commit", "--message", "links");
    expect(await gitTree(root, "HEAD").list()).toEqual([
      { path: "a.tf", kind: "file", id: git(root, "rev-parse", "HEAD:a.tf") },
      { path: "link.tf", kind: "symlink", id: git(root, "rev-parse", "HEAD:link.tf") },
    ]);
  });

  test("gives an error in place of a blob that is missing or too large, and reads the rest", async () => {
    const root = repository({ gone: "gone", huge: Buffer.alloc(LIMITS.fileBytes + 1), last: "ok" });
    const id = git(root, "rev-parse", "HEAD:gone");
    rmSync(join(root, ".git/objects", id.slice(0, 2), id.slice(2)));
    expect(await contents(gitTree(root, "HEAD"))).toMatchObject({
      gone: { message: "missing from the git repository" },
      huge: { message: expect.stringContaining("larger than") },
      last: "ok",
    });
  });

  test("does not fetch what a partial clone lacks", async () => {
    const [origin, clone] = [repository({ "a.tf": "a" }), scratch()];
    git(origin, "config", "uploadpack.allowFilter", "true");
    git(clone, "clone", "--bare", "--filter=blob:none", pathToFileURL(origin).href, ".");
    // Git versions differ in whether they stop or report the one blob.
    const outcome = await contents(gitTree(clone, "main")).then(
      (files) => files["a.tf"],
      (error) => error,
    );
    expect(outcome).toMatchObject({ message: expect.stringMatching(/partial clone|missing from/) });
  });

  test("rejects an unknown ref", async () => {
    await expect(gitTree(repository(), "nope").list()).rejects.toThrow('unknown ref "nope"');
  });
});

describe("mergeBase", () => {
  test("is where the branches parted", async () => {
    const root = repository();
    const fork = git(root, "rev-parse", "HEAD");
    commit(root, { "main.tf": "" });
    git(root, "switch", "--create", "topic", fork);
    commit(root, { "topic.tf": "" });
    expect(await mergeBase(root, "main", "topic")).toBe(fork);
  });

  test("never reads a ref as an option", async () => {
    const root = repository();
    await expect(mergeBase(root, "--octopus", "HEAD")).rejects.toThrow('unknown ref "--octopus"');
    await expect(gitTree(root, "--output=written").list()).rejects.toThrow("unknown ref");
    expect(existsSync(join(root, "written"))).toBe(false);
  });

  test("names unrelated histories", async () => {
    const root = repository();
    git(root, "switch", "--orphan", "other");
    commit(root, { "other.tf": "" });
    await expect(mergeBase(root, "main", "other")).rejects.toThrow("no merge base: their histories are unrelated");
  });

  test("says what to do in a shallow clone", async () => {
    const [origin, clone] = [repository(), scratch()];
    git(origin, "switch", "--create", "topic");
    commit(origin, { "topic.tf": "" });
    git(clone, "clone", "--depth=1", "--no-single-branch", pathToFileURL(origin).href, ".");
    await expect(mergeBase(clone, "origin/main", "HEAD")).rejects.toThrow(/no merge base: .*git fetch --unshallow/);
    await expect(mergeBase(clone, "HEAD~1", "HEAD")).rejects.toThrow(/unknown ref .*shallow/);
    await expect(mergeBase(clone, "main", "HEAD")).rejects.toThrow('did you mean "origin/main"?');
  });
});
