import { execFileSync, spawnSync } from "node:child_process";
import { join } from "node:path";
import { expect, test } from "vitest";
import { cronJob, HEALTHY, ROOT } from "./cli/run.ts";
import { BACKEND, resource } from "./migrate/support.ts";
import { GIT_ENV, git, repository, scratch, write } from "./source/scratch.ts";

// Each test installs the last commit, not the working tree.

const npm = (cwd: string, ...args: string[]) =>
  execFileSync("npm", [...args, "--silent", "--no-audit", "--no-fund"], { cwd, encoding: "utf8" }).trim();

function tarball() {
  const clone = scratch();
  git(clone, "clone", ROOT, ".");
  npm(clone, "ci", "--ignore-scripts");
  return join(clone, npm(clone, "pack"));
}

test.each([
  ["a tarball", tarball],
  ["a git URL", () => `git+file://${ROOT}`],
])("installed from %s, it checks, migrates and explains", (_, source) => {
  const project = scratch({ "package.json": "{}" });
  npm(project, "install", source());
  const cwd = scratch({ "a.yaml": cronJob("a"), "main.tf": BACKEND + resource("config_map", "a") });
  const run = (...args: string[]) =>
    spawnSync(join(project, "node_modules/.bin/kubesnag"), args, { cwd, encoding: "utf8" });
  expect(run("check")).toMatchObject({ status: 1, stdout: expect.stringContaining("[cron-tz]") });
  expect(run("migrate")).toMatchObject({ status: 0, stdout: expect.stringContaining("Migrated 1 resource") });
  expect(run("explain", "cron-tz").stdout).toContain("## Remedy");
});

test("pre-commit stops a commit with a trap, and no other", () => {
  const hooks = [{ id: "kubesnag" }, { id: "kubesnag-audit", stages: ["manual"] }];
  const config = { repos: [{ repo: ROOT, rev: git(ROOT, "rev-parse", "HEAD"), hooks }] };
  const cwd = repository({ ".pre-commit-config.yaml": JSON.stringify(config), "old.yaml": cronJob("old") });
  const env = { ...process.env, ...GIT_ENV, PRE_COMMIT_HOME: scratch() };
  const run = (program: string, ...args: string[]) => {
    const { status, stdout, stderr } = spawnSync(program, args, { cwd, env, encoding: "utf8" });
    return { status, output: stdout + stderr };
  };
  const commitOf = (text: string) => {
    write(cwd, { "a.yaml": text });
    git(cwd, "add", "--all");
    return run("git", "-c", "user.name=test", "-c", "user.email=test@example.test", "commit", "--message", "change");
  };
  expect(run("pre-commit", "install", "--install-hooks")).toMatchObject({ status: 0 });
  expect(commitOf(cronJob("a"))).toEqual({ status: 1, output: expect.stringContaining("a.yaml:6: error") });
  expect(commitOf(HEALTHY)).toEqual({ status: 0, output: expect.stringContaining("Nothing found") });
  expect(run("pre-commit", "run", "kubesnag-audit", "--all-files", "--hook-stage", "manual")).toEqual({
    status: 1,
    output: expect.stringContaining("old.yaml:6: error"),
  });
});

test("a global install from git needs --install-links, and says so", () => {
  const prefix = scratch();
  const args = ["install", "--global", "--prefix", prefix, `git+file://${ROOT}`];
  expect(spawnSync("npm", args, { encoding: "utf8" }).stderr).toContain("kubesnag: add --install-links");
  const other = scratch();
  npm(other, ...args.with(3, other), "--install-links");
  expect(spawnSync(join(other, "bin/kubesnag"), ["rules"], { encoding: "utf8" }).stdout).toContain("cron-tz");
});
