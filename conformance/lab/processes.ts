import { spawn } from "node:child_process";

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

// Standard input is a pipe that closes on `stop` and when the runner dies, even by SIGKILL. That kills the group.
const leash = 'exec 3<&0 </dev/null; (read -r _ <&3; kill -9 0) >/dev/null 2>&1 & exec "$@" 3<&-';

/** Starts a program in a process group of its own, which cannot outlive the runner. */
export function start(command: string, args: readonly string[], options: Options = {}): Started {
  const child = spawn("/bin/sh", ["-c", leash, "sh", command, ...args], { ...options, detached: true });
  const output = { stdout: "", stderr: "" };
  for (const stream of ["stdout", "stderr"] as const) {
    child[stream].setEncoding("utf8").on("data", (chunk: string) => {
      output[stream] += chunk;
    });
  }
  const exit = new Promise<Exit>((resolve, reject) => {
    child.on("error", reject).on("close", (code) => resolve({ code, ...output }));
  });
  return { exit, stop: () => child.stdin.destroy() };
}

export function run(command: string, args: readonly string[], options: Options = {}): Promise<Exit> {
  return start(command, args, options).exit;
}

/** Deletes a directory when the runner ends, however it ends: tsx may follow a signal with SIGKILL. */
export function deleteAtExit(directory: string): void {
  const janitor = 'read -r _; sleep 1; rm -rf -- "$1"';
  spawn("/bin/sh", ["-c", janitor, "sh", directory], { detached: true, stdio: ["pipe", "ignore", "ignore"] }).unref();
}
