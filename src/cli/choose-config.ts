import { readFileSync } from "node:fs";
import { type Config, DEFAULT_CONFIG_PATH } from "../config/config.ts";
import { configFrom, readConfigText } from "../config/load.ts";
import { InputError, messageOf } from "../errors.ts";
import { causeOf } from "../source/disk.ts";
import type { Target } from "./target.ts";
import { note } from "./terminal.ts";

/** The named file; else the base's, so that a change cannot switch off its own review; else the tree's. */
export async function chooseConfig({ base, head }: Target, file: string | undefined): Promise<Config> {
  if (file !== undefined) return configFrom(readNamed(file), file);

  const [text, headText] = await Promise.all([
    readConfigText(base ?? head, DEFAULT_CONFIG_PATH),
    base && readConfigText(head, DEFAULT_CONFIG_PATH).catch(messageOf),
  ]);
  if (base && text?.replaceAll("\r\n", "\n") !== headText?.replaceAll("\r\n", "\n")) {
    note(`this change's ${DEFAULT_CONFIG_PATH} is not used: settings come from the base, or from --config`);
  }
  return text === undefined ? {} : configFrom(text, DEFAULT_CONFIG_PATH);
}

function readNamed(file: string): string {
  try {
    return readFileSync(file, "utf8");
  } catch (error) {
    throw new InputError(`cannot read --config ${file}: ${causeOf(error)}`);
  }
}
