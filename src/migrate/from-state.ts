import { Obstacle } from "../edit/intent.ts";
import { InputError } from "../errors.ts";
import { groupBy } from "../group-by.ts";
import { literalImport } from "../hand-over/blocks.ts";
import { isWithin } from "../source/snapshot.ts";
import { code } from "../text/markdown.ts";
import type { Top, Use } from "./candidate.ts";
import type { State } from "./state.ts";
import type { MigrationSurvey } from "./survey.ts";

/** Gives the state's addresses and ids to the uses whose imports the files cannot tell. */
export function importFromState(state: State, { catalogue }: MigrationSurvey, within: string): void {
  const uses = catalogue.all.flatMap((candidate) =>
    Array.from(candidate.uses.values(), (use) => ({ candidate, use, address: use.prefix + candidate.address })),
  );
  const isNeeded = ({ use }: Reached): boolean => use.imports instanceof Obstacle || use.top.role === "module";
  if (state.size === 0 || !uses.some(isNeeded)) return;
  const top = ownerOf(
    uses.filter(({ use, address }) => state.has(address) && isWithin(within, use.top.directory)),
    within,
  );
  top.role = "root";
  top.keepsState = true;
  const own = uses.filter(({ use }) => use.top === top);
  const declared = new Set(own.map(({ address }) => address));

  for (const { candidate, use, address } of own.filter(isNeeded)) {
    const stray = [...state.keys()].find((it) => it.startsWith(`${use.prefix}${candidate.type}.`) && !declared.has(it));
    if (top.environments.size > 1) continue;
    if (stray)
      candidate.leave(
        `The state has ${code(stray)}, and the files do not. Apply them first, and run this again with the new state.`,
      );
    const instances = state.get(address) ?? [];
    use.imports = instances.map((it) => literalImport(String(it.address.with({ type: candidate.successor })), it.id));
    use.isFromState = true;
    for (const environment of top.environments) use.instances.set(environment, instances);
  }
}

interface Reached {
  readonly use: Use;
}

/** A state does not say whose it is, so it goes to the root module that has most of its addresses. */
function ownerOf(matches: readonly Reached[], within: string): Top {
  const groups = [...groupBy(matches, ({ use }) => use.top)].sort(([, a], [, b]) => b.length - a.length);
  const best = groups.filter(([, it]) => it.length === groups[0]?.[1].length).map(([top]) => top);
  const owner = best.length === 1 ? best[0] : best.find(({ directory }) => directory === within);
  if (owner) return owner;
  throw new InputError(
    best.length === 0
      ? "--state holds none of the deprecated resources in this folder; is it the state of another root module?"
      : `--state fits ${best.length} root modules, such as ${best[0]?.directory} and ${best[1]?.directory}; name the folder that it belongs to`,
  );
}
