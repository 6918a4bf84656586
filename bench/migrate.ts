import { execFileSync } from "node:child_process";
import { measure, shown } from "./measure.ts";
import { CLI, withFiles } from "./speed.ts";

/** Migrates a clone, so that the repository stays as it is. */
export function benchMigrate(repository: string): Promise<string[]> {
  return withFiles({}, (cwd) => {
    execFileSync("git", ["clone", "--quiet", "--shared", repository, cwd]);
    const [cost] = measure([{ argv: [process.execPath, CLI, "migrate"], cwd }], 1);
    const changed = execFileSync("git", ["status", "--porcelain"], { cwd, encoding: "utf8", maxBuffer: 1e9 });
    return [`Migrate, ${changed.split("\n").length - 1} files written: ${shown(cost)} (target: under 60 s and 1 GB)`];
  });
}
