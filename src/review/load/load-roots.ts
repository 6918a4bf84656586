import { evaluateRoot } from "../../objects/evaluate-root.ts";
import type { Root } from "../../objects/root.ts";
import { emptyRoot } from "../../objects/root.ts";
import type { Snapshot } from "../../source/snapshot.ts";
import { ancestorsOf } from "../../source/snapshot.ts";

import { inRounds, TOO_MANY_ROUNDS } from "../../terraform/rounds.ts";
import type { Evaluation } from "../../terraform/run.ts";
import type { Setup } from "../../terraform/setup.ts";
import type { TerragruntUnit } from "../../terragrunt/unit.ts";
import { readUnit } from "../../terragrunt/unit.ts";

export async function loadRoots(
  snapshot: Snapshot,
  setups: readonly Setup[],
  evaluation: Evaluation,
  providerVersion: string | undefined,
): Promise<Root[]> {
  const roots = await inRounds(snapshot, setups, evaluation, (run) => evaluateRoot(run, providerVersion));
  return setups.map(
    ({ directory }, index) =>
      roots[index] ?? emptyRoot(directory, [{ file: directory || ".", reason: TOO_MANY_ROUNDS }]),
  );
}

export async function loadTerragruntUnits(
  snapshot: Snapshot,
  directories: readonly string[],
  evaluation: Evaluation,
): Promise<(TerragruntUnit | undefined)[]> {
  // Each file that turns out to be missing costs a round for all units, and most read only what lies in and above them.
  const around = new Set(directories.flatMap((it) => [it, ...ancestorsOf(it)]));
  const isLikely = (path: string): boolean => /\.hcl$|\/.*\.ya?ml$/.test(path);
  await snapshot.load([...around].flatMap((it) => snapshot.directories.get(it)?.filter(isLikely) ?? []));
  return inRounds(
    snapshot,
    directories.map((directory) => ({ directory })),
    evaluation,
    readUnit,
  );
}
