import { spawnSync } from "node:child_process";

export interface Cost {
  readonly seconds: number;
  readonly megabytes: number;
}

export interface Command {
  readonly argv: readonly string[];
  readonly cwd: string;
  /** Leaves out the caller's environment. `NODE_EXTRA_CA_CERTS` alone can triple the time that Node takes to start. */
  readonly bare?: boolean;
}

const env = { ...process.env, CHECKPOINT_DISABLE: "1", TFLINT_DISABLE_VERSION_CHECK: "1" };

/** Wall time of the whole process, and its peak memory by GNU time. */
function once({ argv, cwd, bare }: Command): Cost {
  const start = performance.now();
  const { status, stderr, error } = spawnSync("/usr/bin/time", ["-f", "%M", ...argv], {
    cwd,
    env: bare ? { PATH: env.PATH } : env,
    encoding: "utf8",
    stdio: ["ignore", "ignore", "pipe"],
    maxBuffer: 1e9,
  });
  const seconds = (performance.now() - start) / 1000;
  // tflint exits with 1 for a module that it cannot load, and with 2 for findings.
  const highest = argv.some((word) => word.endsWith("tflint")) ? 2 : 1;
  if (error || status === null || status > highest)
    throw new Error(`${argv.join(" ")} failed: ${error ?? stderr.slice(-500)}`);
  return { seconds, megabytes: Number(stderr.trim().split("\n").at(-1)) / 1000 };
}

/** Medians. The commands take turns, so that a busy moment hits them alike. */
export function measure<const Commands extends readonly Command[]>(
  commands: Commands,
  runs: number,
): { [Index in keyof Commands]: Cost } {
  const rounds = Array.from({ length: runs }, () => commands.map(once));
  const median = (index: number, key: keyof Cost): number =>
    rounds.map((round) => (round[index] as Cost)[key]).sort((a, b) => a - b)[runs >> 1] as number;
  return commands.map((_, index) => ({ seconds: median(index, "seconds"), megabytes: median(index, "megabytes") })) as {
    [Index in keyof Commands]: Cost;
  };
}

export function shown({ seconds, megabytes }: Cost): string {
  return `${seconds.toPrecision(3)} s, ${Math.round(megabytes)} MB`;
}
