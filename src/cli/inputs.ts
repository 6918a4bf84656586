import { existsSync, realpathSync } from "node:fs";
import { legacyHookDecode } from "@exodus/bytes/encoding-lite.js";
import { InputError } from "../errors.ts";
import { readFromDisk } from "../source/disk.ts";
import { isVarFile } from "../terraform/files.ts";
import type { InputSource } from "../terraform/setup.ts";
import { pathFrom } from "./paths.ts";
import type { Target } from "./target.ts";

export type InputFlag = { readonly path: string } | { readonly name: string; readonly text: string };

/** A var file in the tree is read on each side. Any other, such as one that git ignores, is read once from the disk. */
export async function inputSources(flags: readonly InputFlag[], { head, root }: Target): Promise<InputSource[]> {
  const entries = flags.length > 0 ? await head.list() : [];
  return flags.map((flag) => {
    if (!("path" in flag)) return flag;
    const onDisk = existsSync(flag.path) ? realpathSync.native(flag.path) : flag.path;
    const file = root === undefined ? flag.path : pathFrom(root, onDisk);
    if (entries.some(({ path }) => path === file)) return { file };
    const bytes = readFromDisk(onDisk);
    if (bytes instanceof Error) throw new InputError(`cannot read --var-file ${flag.path}: ${bytes.message}`);
    return { outside: isVarFile(file) ? file : `${file}.tfvars`, text: legacyHookDecode(bytes) };
  });
}
