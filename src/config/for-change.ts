import { isDeepStrictEqual } from "node:util";
import { InputError } from "../errors.ts";
import type { Tree } from "../source/tree.ts";
import type { Config } from "./config.ts";
import { loadConfig } from "./load.ts";

export interface ChosenConfig {
  readonly config: Config;
  /** Plain sentences without repository text. */
  readonly notes: readonly string[];
}

interface Sides {
  /** Settings come from here, so that a change cannot switch off its own review. */
  readonly target: Tree;
  readonly base: Tree;
  readonly head: Tree;
}

const MENDED =
  "This change adds or repairs the configuration. That counts once it is merged, so the defaults were used.";

/** A file that is missing or broken on the target is an error, but not for the change that mends it. */
export async function configForChange({ target, base, head }: Sides, path?: string): Promise<ChosenConfig> {
  try {
    return { config: await loadConfig(target, path), notes: [] };
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    const [before, after] = await Promise.all(
      [base, head].map((side) => loadConfig(side, path).catch(() => undefined)),
    );
    // A branch from before the file broke has a sound one too, and mends nothing.
    if (!after || isDeepStrictEqual(before, after)) throw error;
    return { config: {}, notes: [MENDED] };
  }
}
