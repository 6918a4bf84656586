import { posix } from "node:path";
import { groupBy } from "../../group-by.ts";
import { ancestorsOf, directoryOf, isWithin } from "../../source/snapshot.ts";
import { compareText } from "../../value/value.ts";

/** Folders that only gather var files. */
const CONTAINER =
  /^_?(envs?|environments?|stages?|workspaces?|(tf)?vars?|variables|values|inputs|configs?|settings|params|parameters)$/i;
/** Words that say what a file holds, and not for which environment. */
const GENERIC =
  /^_?(terraform|main|auto|(tf)?vars|variables|values|inputs|common|shared|globals?|defaults|base|all|secrets?)$/i;
const GENERIC_AFFIX = /^(terraform|secrets?|common)[-_]|[-_](secrets?|common)$/i;
const NO_ENVIRONMENT = /(^|[-_.])(examples?|samples?|templates?|fixtures?|tests|dist|skeleton)([-_.]|$)/i;

const BACKEND = /^backends?([-_.]|$)|[-_.]backends?([-_.](config|conf|settings))?$/i;

const stemOf = (path: string): string => posix.basename(path).replace(/\.tfvars(\.json)?$/, "");

/** The folders from where its way parts from the root's, and last the file's name without its ending. */
function wordsOf(path: string, root: string): string[] {
  const shared = [directoryOf(path), ...ancestorsOf(directoryOf(path))].find((it) => isWithin(it, root)) ?? "";
  return [...directoryOf(path).slice(shared.length).split("/").filter(Boolean), stemOf(path)];
}

/**
 * Whether its name, or that of a folder below `module`, marks it as backend settings or an example. `backend` may also be
 * the name of a root, which then is among `rootNames`.
 */
export function isNoEnvironment(path: string, module: string | undefined, rootNames: ReadonlySet<string>): boolean {
  const isRootName = (word: string): boolean => module === undefined && rootNames.has(word);
  return wordsOf(path, module ?? "").some(
    (word) => NO_ENVIRONMENT.test(word) || (BACKEND.test(word) && !isRootName(word)),
  );
}

/** Whether it is named like `common.tfvars`, and so serves the files around and below it. */
export function isShared(path: string): boolean {
  return stemOf(path)
    .split(".")
    .every((word) => GENERIC.test(word));
}

/** Whether its path has the name of the root's folder in it, as `variables/prod/app.tfvars` has that of `app`. */
export function namesRoot(path: string, root: string): boolean {
  return wordsOf(path, root).some((word) => word.split(".").includes(posix.basename(root)));
}

/**
 * The environments that these files of one root make, each with its files from the weakest to the strongest. `env/prod.tfvars`
 * and `env/prod/terraform.tfvars` are both `prod`, and `env/common.tfvars` lies under either.
 */
export function filesByEnvironment(files: readonly string[], root: string): Map<string, string[]> {
  const named = files
    .map((path) => {
      const words = wordsOf(path, root).flatMap((word) => word.replace(GENERIC_AFFIX, "").split("."));
      const parts = words.filter((it) => !CONTAINER.test(it) && !GENERIC.test(it) && it !== posix.basename(root));
      return { path, name: parts.join("/"), depth: parts.length };
    })
    .sort(
      (a, b) => a.depth - b.depth || Number(isShared(b.path)) - Number(isShared(a.path)) || compareText(a.path, b.path),
    );
  const byName = groupBy(named, ({ name }) => name);
  const outer = new Set(named.flatMap(({ name }) => ancestorsOf(name)));
  const leaves = [...byName].filter(
    ([name, own]) => !outer.has(name) || (name !== "" && !own.every(({ path }) => isShared(path))),
  );
  return new Map(
    leaves.map(([name, own]) => [
      name || stemOf(own.at(-1)?.path ?? ""),
      [...ancestorsOf(name).reverse(), name].flatMap((it) => byName.get(it) ?? []).map(({ path }) => path),
    ]),
  );
}
