import { configForChange } from "../config/for-change.ts";
import type { Config } from "../config/load.ts";
import { withOverrides } from "../config/overrides.ts";
import { analyse } from "../review/analyse.ts";
import type { ReviewResult } from "../review/result.ts";
import type { TreeEntry } from "../source/tree.ts";
import { isTerraformText } from "../terraform/files.ts";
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
  /** Sentences to put under the verdict. */
  readonly notes: readonly string[];
  readonly headPaths: readonly string[];
}

/** What may be read of each side before the configuration says which paths are ignored. */
const EARLY_FILES = 120;
const EARLY_FILE_BYTES = 100_000;

/** Reviews what `head` changes. It only reads. */
export async function inspect(
  repository: Repository,
  commits: Commits,
  { configPath, overrides = {} }: InspectOptions = {},
): Promise<Inspection> {
  const trees = new Trees(repository);
  const base = trees.at(commits.mergeBase);
  const head = trees.at(commits.head);
  const target = trees.at(commits.target);
  const [headEntries, baseEntries] = await Promise.all([head.list(), base.list(), target.list()]);
  // Reads that start together share a query, so the changed modules' files come with the configuration.
  const [stored] = await Promise.all([
    configForChange({ target, base, head }, configPath),
    head.read(changedModuleFiles(headEntries, baseEntries)),
    base.read(changedModuleFiles(baseEntries, headEntries)),
  ]);
  const config = withOverrides(stored.config, overrides);
  const result = await analyse({ base, head, settings: config });
  return { commits, config, result, notes: stored.notes, headPaths: headEntries.map(({ path }) => path) };
}

function changedModuleFiles(entries: readonly TreeEntry[], others: readonly TreeEntry[]): TreeEntry[] {
  const shared = new Set(others.map(({ id }) => id));
  return entries
    .filter(({ id, path, size = 0 }) => !shared.has(id) && isTerraformText(path) && size < EARLY_FILE_BYTES)
    .slice(0, EARLY_FILES);
}
