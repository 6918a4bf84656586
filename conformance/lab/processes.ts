import { type ChildProcess, spawn } from "node:child_process";
import { mkdtempSync, rmSync } from "node:fs";
import { constants, tmpdir } from "node:os";
import { join } from "node:path";

export interface Exit {
  readonly code: number | null;
  readonly stdout: string;
  readonly stderr: string;
}

export interface Started {
  readonly exit: Promise<Exit>;
  stop(): void;
}

interface Options {
  readonly cwd?: string;
  readonly env?: NodeJS.ProcessEnv;
}

const running = new Set<ChildProcess>();

// Standard input is a pipe that closes when the runner dies, even by SIGKILL; the whole group then follows it.
const leash = 'exec 3<&0 </dev/null; (read -r _ <&3; kill -9 0) >/dev/null 2>&1 & exec "$@" 3<&-';

/** Starts a program in a process group of its own, which cannot outlive the runner. */
export function start(command: string, args: readonly string[], options: Options = {}): Started {
  const child = spawn("/bin/sh", ["-c", leash, "sh", command, ...args], { ...options, detached: true });
  running.add(child);
  const output = { stdout: "", stderr: "" };
  for (const stream of ["stdout", "stderr"] as const) {
    child[stream].setEncoding("utf8").on("data", (chunk: string) => {
      output[stream] += chunk;
    });
  }
  child.on("exit", () => running.delete(child));
  const exit = new Promise<Exit>((resolve, reject) => {
    child.on("error", reject).on("close", (code) => resolve({ code, ...output }));
  });
  return { exit, stop: () => stop(child) };
}

export function run(command: string, args: readonly string[], options: Options = {}): Promise<Exit> {
  return start(command, args, options).exit;
}

function stop(child: ChildProcess): void {
  if (running.delete(child) && child.pid !== undefined) process.kill(-child.pid, "SIGKILL");
}

/** A temporary directory. However the runner ends, its programs are stopped and the directory is deleted. */
export function createWorkspace(): string {
  const directory = mkdtempSync(join(tmpdir(), "kubesnag-lab-"));
  process.on("exit", () => {
    for (const child of running) stop(child);
    rmSync(directory, { recursive: true, force: true, maxRetries: 5 });
  });
  for (const signal of ["SIGINT", "SIGTERM", "SIGHUP"] as const) {
    process.on(signal, () => process.exit(128 + constants.signals[signal]));
  }
  return directory;
}
