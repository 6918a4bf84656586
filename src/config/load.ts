import { posix } from "node:path";
import { InputError } from "../errors.ts";
import type { Tree } from "../source/tree.ts";
import { CONFIG_PATHS, type Config } from "./config.ts";

export type { Config, FailOn } from "./config.ts";

export interface ConfigFile {
  readonly path: string;
  readonly text: string;
}

/** The default file is optional; one that is named must exist. */
export async function loadConfig(tree: Tree, path?: string): Promise<Config> {
  const named = path && posix.normalize(path);
  const file = await readConfigFile(tree, named ? [named] : CONFIG_PATHS);
  if (file) return configFrom(file.text, file.path);
  if (named) throw new InputError(`${named}: the configuration file does not exist`);
  return {};
}

/** The first of `paths` that exists. The tree's listing tells which, so a second name costs no request. */
export async function readConfigFile(tree: Tree, paths: readonly string[]): Promise<ConfigFile | undefined> {
  const entries = await tree.list();
  const [entry] = paths.flatMap((path) => entries.find((candidate) => candidate.path === path) ?? []);
  if (!entry) return undefined;
  const { path } = entry;
  if (entry.kind === "symlink") throw new InputError(`${path}: the configuration file may not be a symlink`);
  const [content] = await tree.read([entry]);
  if (content instanceof Error) throw new InputError(`${path}: ${content.message}`);
  return { path, text: new TextDecoder().decode(content) };
}

/** Most runs have no configuration, so its parser and validator are loaded on first use. */
export async function configFrom(text: string, path: string): Promise<Config> {
  const { parseConfig } = await import("./parse.ts");
  return parseConfig(text, path);
}
