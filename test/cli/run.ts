import { spawnSync } from "node:child_process";
import { fileURLToPath } from "node:url";
import type { Report } from "../../src/report.ts";
import { GIT_ENV } from "../source/scratch.ts";

export const ROOT = fileURLToPath(new URL("../..", import.meta.url));
export const CLI = fileURLToPath(new URL("../../dist/cli.mjs", import.meta.url));

export function kubesnag(cwd: string, args: string[], env: NodeJS.ProcessEnv = {}) {
  const { status, stdout, stderr } = spawnSync(process.execPath, [CLI, ...args], {
    cwd,
    env: { ...process.env, ...GIT_ENV, ...env },
    encoding: "utf8",
    maxBuffer: Infinity,
  });
  return { status, stdout, stderr };
}

export function report(cwd: string, ...args: string[]): Report {
  const { status, stdout, stderr } = kubesnag(cwd, ["check", "--format", "json", ...args]);
  if (status === 2) throw new Error(stderr);
  return JSON.parse(stdout);
}

export function filesFound(cwd: string, ...args: string[]) {
  return report(cwd, ...args).findings.map(({ file }) => file);
}

/** With its default schedule, one `cron-tz` error that has a fix. */
export function cronJob(name: string, schedule = "CRON_TZ=Europe/Oslo 0 6 * * *") {
  return `apiVersion: batch/v1\nkind: CronJob\nmetadata:\n  name: ${name}\nspec:\n  schedule: "${schedule}"\n`;
}

export const HEALTHY = cronJob("healthy", "0 6 * * *");
