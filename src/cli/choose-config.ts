import { readFileSync } from "node:fs";
import { CONFIG_PATHS, type Config } from "../config/config.ts";
import { configForChange } from "../config/for-change.ts";
import { type ConfigFile, configFrom, readConfigFile } from "../config/load.ts";
import { InputError, messageOf } from "../errors.ts";
import { causeOf } from "../source/disk.ts";
import type { Tree } from "../source/tree.ts";
import type { Target } from "./target.ts";
import { note } from "./terminal.ts";

/** The named file; else the base's, so that a change cannot switch off its own review; else the tree's. */
export async function chooseConfig({ base, head }: Target, file: string | undefined): Promise<Config> {
  if (file !== undefined) return configFrom(readNamed(file), file);

  const [used, proposed] = await Promise.all([readConfigFile(base ?? head, CONFIG_PATHS), base && proposedIn(head)]);
  const changed = proposed ?? used;
  if (base && changed && used?.text.replaceAll("\r\n", "\n") !== proposed?.text.replaceAll("\r\n", "\n")) {
    note(`this change's ${changed.path} is not used: settings come from the base, or from --config`);
  }
  if (!base) return used ? configFrom(used.text, used.path) : {};
  const { config, notes } = await configForChange({ target: base, base, head });
  for (const sentence of notes) note(sentence);
  return config;
}

/** The head's file is only compared, so one that cannot be read counts as changed and does not stop the run. */
async function proposedIn(head: Tree): Promise<ConfigFile | undefined> {
  for (const path of CONFIG_PATHS) {
    const file = await readConfigFile(head, [path]).catch((error) => ({ path, text: messageOf(error) }));
    if (file) return file;
  }
  return undefined;
}

function readNamed(file: string): string {
  try {
    return readFileSync(file, "utf8");
  } catch (error) {
    throw new InputError(`cannot read --config ${file}: ${causeOf(error)}`);
  }
}
