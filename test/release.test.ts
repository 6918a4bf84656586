import { execFileSync, spawnSync } from "node:child_process";
import { mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { copyProject, pullEvent, runAction } from "./action/runner.ts";
import { cronJob, ZONED } from "./github/samples.ts";
import { GIT_ENV } from "./github/stand-in/git.ts";
import { openRules, standIn } from "./github/support.ts";

function project() {
  const dir = mkdtempSync(join(tmpdir(), "kubesnag-release-test-"));
  onTestFinished(() => rmSync(dir, { recursive: true }));
  const [work, remote] = [join(dir, "work"), join(dir, "remote.git")];
  const git = (cwd: string, ...args: string[]) =>
    execFileSync("git", args, { cwd, env: GIT_ENV, encoding: "utf8", stdio: "pipe" }).trim();
  copyProject(work, { installed: true });
  writeFileSync(join(work, ".gitignore"), "node_modules\ndist/\n");
  mkdirSync(join(work, ".github/workflows"), { recursive: true });
  writeFileSync(join(work, ".github/workflows/ci.yml"), "on: push\n");
  git(dir, "init", "--bare", remote);
  git(work, "init", "--initial-branch=main");
  git(work, "config", "user.name", "Test");
  git(work, "config", "user.email", "test@example.test");

  const release = () =>
    spawnSync(process.execPath, ["scripts/release.mjs", remote], { cwd: work, env: GIT_ENV, encoding: "utf8" });
  const releaseVersion = (version: string) => {
    const manifest = JSON.parse(readFileSync(join(work, "package.json"), "utf8"));
    writeFileSync(join(work, "package.json"), JSON.stringify({ ...manifest, version }));
    git(work, "add", ".");
    git(work, "commit", "-m", version);
    return release();
  };
  return { dir, work, remote, git, release, releaseVersion };
}

test("a release tag runs with nothing installed, carries its notices, and leaves the branch as it was", async () => {
  const { dir, work, remote, git, releaseVersion } = project();
  expect(releaseVersion("1.2.3")).toMatchObject({ status: 0, stderr: "" });
  expect(git(remote, "rev-parse", "v1")).toBe(git(remote, "rev-parse", "v1.2.3"));
  expect(git(remote, "diff", "--name-status", git(work, "rev-parse", "main"), "v1").split("\n")).toEqual([
    "D\t.github/workflows/ci.yml",
    "A\tdist/THIRD-PARTY-NOTICES.txt",
    "A\tdist/action/index.mjs",
    "A\tdist/main.wasm.gz",
  ]);
  expect(git(work, "status", "--porcelain")).toBe("");

  git(dir, "clone", "--branch=v1", remote, "tag");
  const from = join(dir, "tag");
  const notices = readFileSync(join(from, "dist/THIRD-PARTY-NOTICES.txt"), "utf8");
  expect(notices).toMatch(/^@cdktf\/hcl2json .*MPL-2.0.*^@octokit\/rest .*Permission is hereby granted/ms);
  expect(readFileSync(join(from, "dist/action/index.mjs"), "utf8")).not.toMatch(
    /node_modules\/(probot|bullmq|ioredis)/,
  );

  // With no PATH there is no npm to download anything with.
  const github = await standIn();
  const pull = github.open({ "report.tf": cronJob("report", ZONED) });
  const run = await runAction(github, pullEvent(pull), { from, env: { PATH: "" } });
  expect(run.stdout).not.toContain("no bundle");
  expect(openRules(pull.suggestions)).toEqual(["cron-tz"]);
});

test("the major tag follows the newest version, and a version is released once, from a clean tree", () => {
  const { work, remote, git, release, releaseVersion } = project();
  for (const version of ["1.9.0", "1.10.0", "1.9.1"]) expect(releaseVersion(version).status).toBe(0);
  expect(git(remote, "rev-parse", "v1")).toBe(git(remote, "rev-parse", "v1.10.0"));
  expect(release()).toMatchObject({ status: 1, stderr: expect.stringContaining("v1.9.1 is already released") });

  writeFileSync(join(work, "src/stray.ts"), "");
  expect(release()).toMatchObject({ status: 1, stderr: expect.stringContaining("not committed") });
});
