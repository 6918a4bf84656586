import { cached } from "../cached.ts";
import { directoryOf, joinInside, PENDING } from "../source/snapshot.ts";
import type { Module } from "./module.ts";
import type { Run } from "./run.ts";

const IN_MODULE = /\b(?:(?:template)?file\(|pattern\s*=)\s*"\$\{path\.module\}\/([^"$*]+)(")?/g;
const LISTED = /\bfileset\(path\.module,\s*"([\w/-]+\/)/g;
const MOST_IN_A_FOLDER = 40;

/**
 * Asks for the files that the text of a module plainly loads. A file that is first missed during the evaluation makes
 * all of it start over.
 */
export function askForLikelyReads(run: Run, module: Module): void {
  const { snapshot } = run;
  for (const [path, isWhole] of mentionsIn(module)) {
    const paths = isWhole ? [path] : (snapshot.directories.get(path) ?? []);
    if (paths.length <= MOST_IN_A_FOLDER) for (const it of paths) if (snapshot.get(it) === PENDING) run.pending = true;
  }
}

/** Each file, or the folder of a path that is computed. */
const mentionsIn = cached(({ files, directory }: Module) =>
  files.flatMap(({ text }) =>
    [...text.matchAll(IN_MODULE), ...text.matchAll(LISTED)].flatMap(([, written = "", quote]): [string, boolean][] => {
      const path = joinInside(directory, quote ? written : directoryOf(written));
      return path === undefined ? [] : [[path, quote !== undefined]];
    }),
  ),
);
