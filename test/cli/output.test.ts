import { spawn } from "node:child_process";
import { once } from "node:events";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { text } from "node:stream/consumers";
import { expect, test } from "vitest";
import manifest from "../../package.json" with { type: "json" };
import { checks } from "../../src/checks/index.ts";
import { sarifErrors } from "../output/sarif-schema.ts";
import { scratch } from "../source/scratch.ts";
import { CLI, cronJob, kubesnag, ROOT, report } from "./run.ts";

const DEMO = ["--base-dir", "fixtures/demo/base", "fixtures/demo/head"];
const CORE = ["cron-tz", "delete-propagation", "job-suspend", "manifest-status", "resources-removal"];

const manyJobs = () => scratch({ "a.yaml": Array.from({ length: 200 }, (_, n) => cronJob(`j${n}`)).join("---\n") });

test("the demo shows the five core traps, and nothing else", () => {
  const { findings, skipped } = report(ROOT, ...DEMO);
  expect(findings.map(({ rule }) => rule).sort()).toEqual(CORE);
  expect(skipped).toEqual([]);
});

test.each(["text", "markdown"])("%s names each trap, with no colour or progress in a pipe", (format) => {
  const { status, stdout, stderr } = kubesnag(ROOT, ["check", ...DEMO, "--format", format], { CI: "true" });
  expect({ status, stderr }).toEqual({ status: 1, stderr: "" });
  for (const rule of CORE) expect(stdout).toContain(rule);
  expect(stdout).not.toContain("\x1b");
});

test("the demo's SARIF is valid", () => {
  const log = JSON.parse(kubesnag(ROOT, ["check", ...DEMO, "--format", "sarif"]).stdout);
  expect(sarifErrors(log)).toEqual([]);
  expect(log.runs[0].results).toHaveLength(CORE.length);
});

test("output larger than a pipe's buffer arrives whole", () => {
  const { stdout } = kubesnag(manyJobs(), ["check", "--format", "json"]);
  expect(stdout.length).toBeGreaterThan(1 << 16);
  expect(JSON.parse(stdout).findings).toHaveLength(200);
});

test("a reader that leaves early gets no complaint, and the verdict stands", async () => {
  const child = spawn(process.execPath, [CLI, "check"], { cwd: scratch({ "a.yaml": cronJob("a") }) });
  child.stdout.destroy();
  const [stderr, [status]] = await Promise.all([text(child.stderr), once(child, "close")]);
  expect({ status, stderr }).toEqual({ status: 1, stderr: "" });
});

test("rules lists every rule, and explain prints its page from anywhere", () => {
  const lines = kubesnag(scratch(), ["rules"]).stdout.trimEnd().split("\n");
  expect(lines.map((line) => line.split(" ")[0])).toEqual(checks.map(({ id }) => id));
  expect(kubesnag(scratch(), ["explain", "cron-tz"]).stdout).toBe(
    readFileSync(join(ROOT, "docs/rules/cron-tz.md"), "utf8"),
  );
});

test("--version is the package's", () => {
  expect(kubesnag(scratch(), ["--version"]).stdout).toBe(`${manifest.version}\n`);
});
