import { LIMITS } from "../../limits.ts";
import { evaluateRoot } from "../../objects/evaluate-root.ts";
import { emptyRoot, type Root } from "../../objects/root.ts";
import type { Snapshot } from "../../source/snapshot.ts";
import type { Evaluation } from "../../terraform/run.ts";
import { Run } from "../../terraform/run.ts";

/** Evaluates root modules, fetching the files that they turn out to need in one batch for each round. */
export async function loadRoots(
  snapshot: Snapshot,
  directories: readonly string[],
  evaluation: Evaluation,
  providerVersion: string | undefined,
): Promise<Map<string, Root>> {
  const roots = new Map<string, Root>();
  let waiting = directories;
  for (let round = 0; round < LIMITS.loadRounds && waiting.length > 0; round += 1) {
    waiting = waiting.filter((directory) => {
      const run = new Run(snapshot, directory, evaluation);
      const root = evaluateRoot(run, providerVersion);
      run.finish();
      if (root) roots.set(directory, root);
      return !root;
    });
    await snapshot.loadMissed();
  }
  for (const path of waiting) {
    const reason = `its modules and files lead to further ones more than ${LIMITS.loadRounds} times over`;
    roots.set(path, emptyRoot(path, [{ file: path || ".", reason }]));
  }
  return roots;
}
