import { cached } from "../../cached.ts";
import { InputError } from "../../errors.ts";
import { picomatch } from "../../libraries.cjs";
import { SourceFile } from "../../source/file.ts";
import { joinInside, type Snapshot } from "../../source/snapshot.ts";
import type { InputSource } from "../../terraform/setup.ts";
import type { Unit } from "../load/units.ts";
import type { Gap } from "../result.ts";
import type { Review } from "../review.ts";
import type { Environment } from "./environment.ts";

const ROOT = "{root}";

/** The environments of the configuration that cover a root module or a Terragrunt unit. */
export function configuredFor(review: Review, root: string): Environment[] {
  return Object.entries(review.settings.environments ?? {}).flatMap(([name, settings]): Environment[] => {
    const { roots, varFiles = [], variables = {}, workspace, kubernetesVersion } = settings;
    if (roots && !matcherOf(roots)(root || ".")) return [];
    const paths = varFiles.map((it) => joinInside("", it.replaceAll(ROOT, root || ".")) ?? it);
    const own = paths.filter((_, index) => varFiles[index]?.includes(ROOT));
    const hasAny = (snapshot: Snapshot | undefined, files: readonly string[]): boolean =>
      files.length === 0 || files.some((it) => snapshot?.entries.has(it));
    // A root without a file of its own for the environment is not deployed there.
    if (!hasAny(review.head, own)) return [];
    const values = Object.entries(variables).map(([variable, text]) => ({ name: variable, text }));
    // A file that only one side has, or that only some roots have, is no secret that is kept out of git.
    const isOptional = (file: string): boolean =>
      own.includes(file) || hasAny(review.head, [file]) || hasAny(review.base, [file]);
    const sources = [...paths.map((file) => ({ file, isOptional: isOptional(file) })), ...values];
    const tracked = paths.filter((it) => review.head.entries.has(it));
    const isNew = review.base !== undefined && !(hasAny(review.base, own) && hasAny(review.base, tracked));
    return [{ name, sources: { base: sources, head: sources }, workspace, kubernetesVersion, isNew }];
  });
}

const matcherOf = cached((globs: readonly string[]) =>
  picomatch()(
    globs.map((it) => it.replace(/^\.?\/(?=.)|\/$/g, "")),
    { dot: true },
  ),
);

/** Whether the configuration names this var file, for some root. */
export function isConfigured({ settings }: Review, path: string): boolean {
  return Object.values(settings.environments ?? {}).some(({ varFiles = [] }) =>
    varFiles.some((pattern) => {
      const [start = "", end] = pattern.replace(/^\.\//, "").split(ROOT);
      return end === undefined ? start === path : path.startsWith(start) && `/${path}`.endsWith(end);
    }),
  );
}

/** What `--var-file` and `--var` give. A file that the base lacks is as much an input of the run as a `--var`. */
export async function flagSources({ flags, base, head }: Review): Promise<Environment["sources"]> {
  const files = flags.flatMap((it) => ("file" in it ? it.file : []));
  await head.load(files);
  const missing = files.find((it) => head.get(it) === undefined);
  if (missing !== undefined) throw new InputError(`the var file ${missing} does not exist`);
  const inBase = (source: InputSource): InputSource => {
    const file = "file" in source && !base?.entries.has(source.file) ? head.get(source.file) : undefined;
    return file instanceof SourceFile ? { outside: file.path, text: file.text } : source;
  };
  return { base: flags.map(inBase), head: flags };
}

/** The var files that these units need and that git lacks. A misspelt path must not pass for a reviewed environment. */
export function absentFiles({ head }: Review, units: readonly Unit[]): Gap[] {
  const needed = units
    .flatMap(({ environment }) => environment?.sources.head ?? [])
    .flatMap((it) => ("file" in it && it.isOptional === false && !head.entries.has(it.file) ? it.file : []));
  return [...new Set(needed)].map((file) => ({
    file,
    reason: "it is not in the repository, so the variables that no other file sets are unknown",
    kind: "unplaced",
  }));
}

/** A var file on the command line says which inputs are meant, so no others are looked for. */
export function hasVarFileFlag({ flags }: Review): boolean {
  return flags.some((it) => !("name" in it));
}
