import { LIMITS } from "../limits.ts";
import type { Snapshot } from "../source/snapshot.ts";
import type { Evaluation } from "./run.ts";
import { Run } from "./run.ts";
import type { Setup } from "./setup.ts";

/**
 * Evaluates something for each setup, and fetches the files that they turn out to need in one batch for each round. The
 * result is undefined for one whose files lead to further ones too often.
 */
export async function inRounds<Result>(
  snapshot: Snapshot,
  setups: readonly Setup[],
  evaluation: Evaluation,
  evaluate: (run: Run) => Result | undefined,
): Promise<(Result | undefined)[]> {
  const results: (Result | undefined)[] = setups.map(() => undefined);
  for (let round = 0; round < LIMITS.loadRounds && results.includes(undefined); round += 1) {
    for (const [index, setup] of setups.entries()) {
      if (results[index] !== undefined) continue;
      const run = new Run(snapshot, setup, evaluation);
      results[index] = evaluate(run);
      run.finish();
    }
    await snapshot.loadMissed();
  }
  return results;
}

export const TOO_MANY_ROUNDS: string = `its modules and files lead to further ones more than ${LIMITS.loadRounds} times over`;
