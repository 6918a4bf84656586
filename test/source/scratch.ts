import { execFileSync } from "node:child_process";
import { mkdirSync, mkdtempSync, realpathSync, rmSync, writeFileSync } from "node:fs";
import { devNull, tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { onTestFinished } from "vitest";
import type { Tree } from "../../src/source/tree.ts";

type Files = Record<string, string | Uint8Array>;

/** Keeps the developer's own git settings out of the tests. */
export const GIT_ENV = { GIT_CONFIG_GLOBAL: devNull, GIT_CONFIG_NOSYSTEM: "1" };

/** A directory that lasts as long as the test. */
export function scratch(files: Files = {}) {
  const root = realpathSync(mkdtempSync(join(tmpdir(), "kubesnag-")));
  onTestFinished(() => rmSync(root, { recursive: true, force: true }));
  write(root, files);
  return root;
}

export function write(root: string, files: Files) {
  for (const [path, content] of Object.entries(files)) {
    mkdirSync(dirname(join(root, path)), { recursive: true });
    writeFileSync(join(root, path), content);
  }
}

export function git(root: string, ...args: string[]) {
  const identity = ["-c", "user.name=test", "-c", "user.email=test@example.test"];
  const env = { ...process.env, ...GIT_ENV };
  return execFileSync("git", [...identity, ...args], { cwd: root, env, encoding: "utf8", stdio: "pipe" }).trim();
}

export function commit(root: string, files: Files = {}) {
  write(root, files);
  git(root, "add", "--all");
  git(root, "commit", "--allow-empty", "--message", "change");
  return git(root, "rev-parse", "HEAD");
}

/** One commit of the files, on `main`. */
export function repository(files: Files = {}) {
  const root = scratch();
  git(root, "init", "--initial-branch", "main");
  commit(root, files);
  return root;
}

/** Each path's text, or its error. */
export async function contents(tree: Tree) {
  const entries = await tree.list();
  const results = await tree.read(entries);
  return Object.fromEntries(
    results.map((result, index) => [
      entries[index].path,
      result instanceof Error ? result : Buffer.from(result).toString(),
    ]),
  );
}
