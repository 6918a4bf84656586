import { execFileSync } from "node:child_process";

const REPLAYED_COMMITS = 200;

/** The latest commits that touch the paths and have one parent. */
export function replayedCommits(repository: string, paths: readonly string[] = ["*.tf"]): string[] {
  const log = ["log", "--no-merges", "--min-parents=1", `-${REPLAYED_COMMITS}`, "--format=%h", "--", ...paths];
  return execFileSync("git", ["-C", repository, ...log], { encoding: "utf8" })
    .split("\n")
    .filter(Boolean);
}
