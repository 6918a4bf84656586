import { spawn } from "node:child_process";
import { InputError } from "../errors.ts";
import { causeOf } from "./disk.ts";

export interface GitOptions {
  readonly input?: string;
  /** Settings that override the repository's own. */
  readonly config?: readonly (readonly [key: string, value: string])[];
}

/** Git ran and refused. The message is its own first complaint. */
export class GitError extends InputError {
  constructor(
    readonly status: number | null,
    stderr: string,
  ) {
    super(`git: ${/^(?:fatal|error): (.*)/m.exec(stderr)?.[1] ?? (stderr.trim() || `exit status ${status}`)}`);
  }
}

export async function git(directory: string, args: readonly string[], options: GitOptions = {}): Promise<string> {
  const chunks: Uint8Array[] = [];
  await streamGit(directory, args, options, (chunk) => chunks.push(chunk));
  return Buffer.concat(chunks).toString();
}

/** For the commands that answer "no" or "none" with exit status 1. */
export async function gitIfAny(
  directory: string,
  args: readonly string[],
  options: GitOptions = {},
): Promise<string | undefined> {
  try {
    return await git(directory, args, options);
  } catch (error) {
    if (error instanceof GitError && error.status === 1) return undefined;
    throw error;
  }
}

export function streamGit(
  directory: string,
  args: readonly string[],
  { input, config = [] }: GitOptions,
  onData: (chunk: Buffer) => void,
): Promise<void> {
  return new Promise((resolve, reject) => {
    const env = environment([["core.fsmonitor", ""], ...config]);
    const child = spawn("git", ["-C", directory, ...args], { env, windowsHide: true });
    let stderr = "";
    child.stdout.on("data", onData);
    child.stderr.on("data", (chunk) => {
      stderr += chunk;
    });
    // When git exits early the write fails, and the exit status tells why.
    child.stdin.on("error", () => {}).end(input);
    child.on("error", (error) => reject(new InputError(`cannot run git: ${causeOf(error)}`, { cause: error })));
    child.on("close", (status) => (status === 0 ? resolve() : reject(new GitError(status, stderr))));
  });
}

/** The records of a command run with `-z`. */
export function records(output: string): string[] {
  return output.split("\0").slice(0, -1);
}

function environment(config: NonNullable<GitOptions["config"]>): NodeJS.ProcessEnv {
  // Git sets these two for its hooks, and they would make any subdirectory pass for the top of the work tree.
  const { GIT_DIR: _directory, GIT_WORK_TREE: _workTree, ...env } = process.env;
  // Unlike `-c`, these variables take any key, one with `=` in it included.
  let count = Number(env.GIT_CONFIG_COUNT ?? 0);
  for (const [key, value] of config) {
    env[`GIT_CONFIG_KEY_${count}`] = key;
    env[`GIT_CONFIG_VALUE_${count++}`] = value;
  }
  // A partial clone would fetch through whatever transport command its configuration names.
  return { ...env, GIT_CONFIG_COUNT: String(count), GIT_NO_LAZY_FETCH: "1", GIT_ALLOW_PROTOCOL: "", LC_ALL: "C" };
}
