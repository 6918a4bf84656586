import { posix } from "node:path";
import { RELEASE_TYPE } from "../../providers/helm/provider.ts";
import { ancestorsOf, isWithin, joinInside, type Snapshot } from "../../source/snapshot.ts";
import { isTerraformText } from "../../terraform/files.ts";
import { UNIT_FILE } from "../../terragrunt/file.ts";
import { linkTargets } from "./links.ts";
import { isInChart } from "./touched.ts";

/** The call, and the rest of its line. */
const LOAD = /\b(file\w*\s*\(|templatefile\s*\(|pattern"?\s*[=:])(?=\s*(.*))/g;
const QUOTED = /^"([^"\\]*)"\s*([,)]|$)/;
const IN_SUBFOLDER = /^\$\{path\.module\}\/([^$%*?[{]+)\//;
const LEADING_FOLDER = /^(?:\.\/)?([\w-]+\/)/;
const OVER_FILESET = /(\bfor\s+(\w+)\s+in\s+(?:sort\()?fileset\([^,()]+,\s*"([^"$%\\]+)"\)+\s*:)(.*)/g;

/** A loop over a `fileset` names only files that fit its pattern, so the pattern can stand for its variable. */
function withPatterns(text: string): string {
  return text.replace(
    OVER_FILESET,
    (_, loop: string, name: string, pattern: string, body: string) =>
      loop + body.replaceAll(`(${name})`, `("${pattern}")`).replaceAll(`\${${name}}`, pattern),
  );
}

/** Whether a glance at a module's text shows that it could load one of these files. */
export function mayLoad(text: string, directory: string, paths: readonly string[], head: Snapshot): boolean {
  if (text.includes(RELEASE_TYPE) && paths.some((path) => isInChart(path, head))) return true;
  return [...withPatterns(text).matchAll(LOAD)].some(([, call = "", line = ""]) =>
    paths.some(reachOf(call, line, directory)),
  );
}

/** The files that one call may load. A computed part of a path may be anything. */
function reachOf(call: string, line: string, directory: string): (path: string) => boolean {
  if (call.startsWith("fileset")) {
    const mayLeave = !/^("\$\{)?path\.module\b.*"/.test(line) || /\.\.|\b(var|local|each)\./.test(line);
    return (path) => mayLeave || isWithin(directory, path);
  }
  const written = QUOTED.exec(line)?.[1];
  if (written === undefined) return () => true;
  // A relative path starts in the root module, which may be any caller.
  const leading = /\.\.|[$%]\{/.test(written) ? undefined : LEADING_FOLDER.exec(written)?.[1];
  const [, folder] = IN_SUBFOLDER.exec(written) ?? [];
  const ending = written.split(/[/}*?\]]/).at(-1) ?? "";
  return (path) =>
    path.includes(leading ?? "") &&
    path.endsWith(ending) &&
    (folder === undefined || isWithin(joinInside(directory, folder) ?? "", path));
}

/** Through a symbolic link, or from a Terragrunt unit, a file is loaded under another path than its own. */
export async function hasOtherPaths(paths: readonly string[], head: Snapshot): Promise<boolean> {
  const folders = new Set(paths.flatMap(ancestorsOf));
  if ([...folders].some((it) => head.entries.has(posix.join(it, UNIT_FILE)))) return true;
  const targets = await linkTargets(head, (it) => !isTerraformText(it));
  return [...targets.values()].some((it) => folders.has(it) || paths.includes(it));
}
