import { rmSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { LIMITS } from "../../src/limits.ts";
import { directoryTree } from "../../src/source/directory-tree.ts";
import { contents, scratch } from "./scratch.ts";

test("reads nested files byte for byte", async () => {
  const files = { "main.tf": "\uFEFFa = 1\r\n", "my app/blå.yml": "b: 2", ".github/kubesnag.yml": "" };
  expect(await contents(directoryTree(scratch(files)))).toEqual(files);
});

test("leaves out the folders of tools, at any depth", async () => {
  const paths = [".git/a", "x/.terraform/a.tf", "x/.terragrunt-cache/a.tf", "node_modules/a.yml", "x/kept.tf"];
  const root = scratch(Object.fromEntries(paths.map((path) => [path, ""])));
  expect(await directoryTree(root).list()).toEqual([{ path: "x/kept.tf", kind: "file" }]);
});

test("lists symlinks and does not follow them", async () => {
  const [root, outside] = [scratch(), scratch({ "private.tf": "private" })];
  symlinkSync(outside, join(root, "folder"));
  symlinkSync(".", join(root, "loop"));
  const tree = directoryTree(root);
  expect((await tree.list()).map(({ kind }) => kind)).toEqual(["symlink", "symlink"]);
  expect(await contents(tree)).toEqual({ folder: outside, loop: "." });
});

test("gives an error in place of a file that is gone or too large, and reads the rest", async () => {
  const root = scratch({ gone: "", huge: Buffer.alloc(LIMITS.fileBytes + 1), fine: "ok" });
  const tree = directoryTree(root);
  await tree.list();
  rmSync(join(root, "gone"));
  expect(await contents(tree)).toMatchObject({
    gone: { message: "no such file or directory" },
    huge: { message: expect.stringContaining("larger than") },
    fine: "ok",
  });
});

test("rejects when the directory is missing", async () => {
  await expect(directoryTree(join(scratch(), "nope")).list()).rejects.toThrow(/cannot list .*nope: no such file/);
});
