import { type Config, loadConfig } from "../config/load.ts";
import { withOverrides } from "../config/overrides.ts";
import { analyse } from "../review/analyse.ts";
import type { ReviewResult } from "../review/result.ts";
import type { Repository } from "./client.ts";
import { Trees } from "./trees.ts";

export interface Commits {
  /** The target branch. Configuration is read here, so that a change cannot switch off its own review. */
  readonly target: string;
  readonly mergeBase: string;
  readonly head: string;
}

export interface InspectOptions {
  readonly configPath?: string | undefined;
  readonly overrides?: Parameters<typeof withOverrides>[1];
}

/** Plain data, so that another process can produce it. */
export interface Inspection {
  readonly commits: Commits;
  readonly config: Config;
  readonly result: ReviewResult;
  readonly headPaths: readonly string[];
}

/** Reviews what `head` changes. It only reads. */
export async function inspect(
  repository: Repository,
  commits: Commits,
  { configPath, overrides = {} }: InspectOptions = {},
): Promise<Inspection> {
  const trees = new Trees(repository);
  const base = trees.at(commits.mergeBase);
  const head = trees.at(commits.head);
  const [stored, headEntries] = await Promise.all([
    loadConfig(trees.at(commits.target), configPath),
    head.list(),
    base.list(),
  ]);
  const config = withOverrides(stored, overrides);
  const result = await analyse({ base, head, settings: config });
  return { commits, config, result, headPaths: headEntries.map(({ path }) => path) };
}
