// Releases the version in package.json: node scripts/release.mjs [REMOTE]. See docs/releasing.md.
import { execFileSync } from "node:child_process";
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { buildAction } from "./build-action.mjs";
import { noticesFor } from "./release-notices.mjs";

const root = fileURLToPath(new URL("..", import.meta.url));
const RELEASE_TAG = /^v\d+\.\d+\.\d+$/;

function git(args, env = {}) {
  return execFileSync("git", args, {
    cwd: root,
    env: { ...process.env, ...env },
    encoding: "utf8",
    stdio: "pipe",
  }).trim();
}

/** A child of HEAD that adds the bundle. It is made in an index of its own, so no branch or working file changes. */
async function commitBundle(tag, scratch) {
  const sources = await buildAction(join(scratch, "dist"));
  writeFileSync(join(scratch, "dist/THIRD-PARTY-NOTICES.txt"), noticesFor(root, sources));
  const index = { GIT_INDEX_FILE: join(scratch, "index") };
  git(["read-tree", "HEAD"], index);
  // A workflow's own token may not push a tag that changes workflow files.
  git(["rm", "-r", "--cached", "--force", "--quiet", "--ignore-unmatch", ".github/workflows"], index);
  git(["--work-tree", scratch, "add", "--force", join(scratch, "dist")], index);
  return git(["commit-tree", git(["write-tree"], index), "-p", "HEAD", "-m", `Release ${tag}`]);
}

async function release(remote, scratch) {
  const tag = `v${JSON.parse(readFileSync(join(root, "package.json"), "utf8")).version}`;
  if (!RELEASE_TAG.test(tag)) throw new Error(`the version in package.json must be X.Y.Z, not ${tag.slice(1)}`);
  if (git(["status", "--porcelain"])) throw new Error("the working tree has changes that are not committed");
  const released = git(["ls-remote", "--tags", "--refs", remote])
    .split("\n")
    .map((line) => line.replace(/.*refs\/tags\//, ""))
    .filter((name) => RELEASE_TAG.test(name));
  if (released.includes(tag)) throw new Error(`${tag} is already released; raise the version in package.json`);

  const commit = await commitBundle(tag, scratch);
  const major = tag.split(".")[0];
  // A fix to an older line must not take the major tag back.
  const isNewest = !released.some(
    (name) => name.startsWith(`${major}.`) && name.localeCompare(tag, "en", { numeric: true }) > 0,
  );
  const refs = [`${commit}:refs/tags/${tag}`, ...(isNewest ? [`+${commit}:refs/tags/${major}`] : [])];
  git(["push", "--atomic", remote, ...refs]);
  console.log(`Released ${commit} as ${isNewest ? `${tag} and ${major}` : tag}.`);
}

const scratch = mkdtempSync(join(tmpdir(), "kubesnag-release-"));
try {
  await release(process.argv[2] ?? "origin", scratch);
} catch (error) {
  console.error(`Not released: ${error.stderr?.trim() || error.message}`);
  process.exitCode = 1;
} finally {
  rmSync(scratch, { recursive: true, force: true });
}
