import { copyFileSync, existsSync, mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { cronJob, ZONED } from "../github/samples.ts";
import { openRules, standIn } from "../github/support.ts";
import { copyProject, pullEvent, ROOT, runAction } from "./runner.ts";

/** Runs the Action from a clone with no bundle. A script takes npm's place, since tests have no registry. */
async function runUnbuilt(npm: string, { isBesideNode = false } = {}) {
  const dir = mkdtempSync(join(tmpdir(), "kubesnag-unbuilt-"));
  onTestFinished(() => rmSync(dir, { recursive: true }));
  const from = join(dir, "action");
  copyProject(from, { installed: false });
  mkdirSync(join(dir, "bin"));
  writeFileSync(join(dir, "bin/npm"), `#!/bin/sh\n{ echo "$@"; env; } > "${dir}/npm.log"\n${npm}\n`, { mode: 0o755 });
  const github = await standIn();
  const pull = github.open({ "report.tf": cronJob("report", ZONED) });
  const node = isBesideNode ? join(dir, "bin/node") : process.execPath;
  if (isBesideNode) copyFileSync(process.execPath, node);
  const PATH = isBesideNode ? join(dir, "nowhere") : `${dir}/bin:${process.env.PATH}`;
  const run = await runAction(github, pullEvent(pull), { from, node, env: { PATH } });
  return { run, pull, from, npmLog: readFileSync(join(dir, "npm.log"), "utf8") };
}

test("without a bundle, the Action says so, builds one from the lock file elsewhere, and reviews", async () => {
  const { run, pull, from, npmLog } = await runUnbuilt(`ln -s "${join(ROOT, "node_modules")}" node_modules`);
  expect(run.stdout).toMatch(/^This ref of kubesnag has no bundle/);
  expect(openRules(pull.suggestions)).toEqual(["cron-tz"]);
  expect(npmLog).toMatch(/^ci .*--ignore-scripts/);
  expect(npmLog).not.toContain("ghs_");
  expect(existsSync(join(from, "dist"))).toBe(false);
});

test("a build that fails gets one clear line", async () => {
  const { run } = await runUnbuilt("exit 1");
  expect(run).toMatchObject({
    status: 1,
    stderr: "",
    stdout: expect.stringMatching(/^::error::.*could not be built/m),
  });
});

test("with no npm on the PATH, the one beside Node is used", async () => {
  const { npmLog } = await runUnbuilt("exit 1", { isBesideNode: true });
  expect(npmLog).toMatch(/^ci /);
});
