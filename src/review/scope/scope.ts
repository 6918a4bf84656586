import type { Problem } from "../../source/problem.ts";
import { directoryOf, type Snapshot } from "../../source/snapshot.ts";
import { isDataFile, isModuleFile, isTerraformText } from "../../terraform/files.ts";
import type { Review } from "../review.ts";
import { linkTargets } from "./links.ts";
import { ModuleIndex } from "./module-index.ts";
import { isDemonstration } from "./samples.ts";
import { isInChart } from "./touched.ts";

/** The root modules that touched files can affect. */
export interface Scope {
  /** Directories in which a module file is touched, on either side. */
  readonly touchedModules: ReadonlySet<string>;
  /** Those, and the modules that call them or may load a touched file. */
  readonly affected: ReadonlySet<string>;
  /** Head directories to evaluate as roots. Some only might load a touched file. */
  readonly roots: readonly string[];
  /** Touched modules that the head no longer has. */
  readonly gone: readonly string[];
  /** Where the search for callers or loaders ran out of budget. */
  readonly unsearched: readonly Problem[];
}

export async function findScope(review: Review, paths: readonly string[]): Promise<Scope> {
  const { base, head } = review;
  const index = new ModuleIndex(review);
  const touched = [...paths, ...(await linksTo(paths, head))];
  const touchedModules = new Set(touched.filter(isModuleFile).map(directoryOf));
  await index.read(touchedModules);
  const present = [...touchedModules].filter((it) => index.files.has(it));
  const data = touched.filter((it) => isDataFile(it) || (!isTerraformText(it) && isInChart(it, head)));
  const sought = [
    ...data,
    ...present.filter((it) => !index.isEvidentlyRoot(it)).map((it) => index.files.get(it)?.[0] ?? it),
  ];
  const isComplete = sought.length === 0 || (await index.search(sought));

  const affected = index.withCallers([...present, ...(data.length > 0 ? await index.loading(data) : [])]);
  // An example shows one use of a module, and a new caller says nothing of what the change does to the old ones.
  const standsFor = (caller: string, directory: string): boolean =>
    (!isDemonstration(caller) || isDemonstration(directory)) &&
    (!base || base.directories.has(caller) || !base.directories.has(directory));
  const isRoot = (directory: string): boolean =>
    index.isEvidentlyRoot(directory) || !index.callersOf(directory).some((caller) => standsFor(caller, directory));
  const reason = `only the nearest ${head.tree.searchBudget} Terraform files were searched for modules that use it`;
  return {
    touchedModules,
    affected,
    roots: [...affected].filter(isRoot).sort(),
    gone: [...touchedModules].filter((it) => !index.files.has(it)).sort(),
    unsearched: isComplete ? [] : sought.map((file) => ({ file, reason })),
  };
}

/** Symbolic links through which a touched file belongs to other modules as well. */
async function linksTo(paths: readonly string[], head: Snapshot): Promise<string[]> {
  if (!paths.some(isModuleFile)) return [];
  const touched = new Set(paths);
  return [...(await linkTargets(head, isModuleFile))].flatMap(([link, target]) => (touched.has(target) ? link : []));
}
