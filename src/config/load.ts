import { posix } from "node:path";
import { InputError } from "../errors.ts";
import type { Tree } from "../source/tree.ts";
import { type Config, DEFAULT_CONFIG_PATH } from "./config.ts";

export type { Config, FailOn } from "./config.ts";

/** The default file is optional; one that is named must exist. */
export async function loadConfig(tree: Tree, path?: string): Promise<Config> {
  const wanted = path ? posix.normalize(path) : DEFAULT_CONFIG_PATH;
  const text = await readConfigText(tree, wanted);
  if (text !== undefined) return configFrom(text, wanted);
  if (path) throw new InputError(`${wanted}: the configuration file does not exist`);
  return {};
}

export async function readConfigText(tree: Tree, path: string): Promise<string | undefined> {
  const entry = (await tree.list()).find((candidate) => candidate.path === path);
  if (!entry) return undefined;
  if (entry.kind === "symlink") throw new InputError(`${path}: the configuration file may not be a symlink`);
  const [content] = await tree.read([entry]);
  if (content instanceof Error) throw new InputError(`${path}: ${content.message}`);
  return new TextDecoder().decode(content);
}

/** Most runs have no configuration, so its parser and validator are loaded on first use. */
export async function configFrom(text: string, path: string): Promise<Config> {
  const { parseConfig } = await import("./parse.ts");
  return parseConfig(text, path);
}
