import { type Dirent, readdirSync } from "node:fs";
import { join } from "node:path";
import { InputError } from "../errors.ts";
import { causeOf, readFromDisk, TOOL_DIRECTORIES } from "./disk.ts";
import type { Tree, TreeEntry } from "./tree.ts";

/** The files below a directory. Symlinks are listed and never followed. */
export function directoryTree(root: string): Tree {
  let listing: readonly TreeEntry[] | undefined;
  return {
    list: async () => (listing ??= walk(root, "")),
    read: async (entries) => entries.map(({ path }) => readFromDisk(join(root, path))),
  };
}

function walk(root: string, prefix: string): TreeEntry[] {
  return children(join(root, prefix)).flatMap((child): TreeEntry[] => {
    const path = prefix + child.name;
    if (TOOL_DIRECTORIES.includes(child.name)) return [];
    if (child.isDirectory()) return walk(root, `${path}/`);
    if (child.isSymbolicLink()) return [{ path, kind: "symlink" }];
    return child.isFile() ? [{ path, kind: "file" }] : [];
  });
}

/** Passing over an unreadable folder would make its resources look deleted, so it stops the run. */
function children(directory: string): Dirent[] {
  try {
    return readdirSync(directory, { withFileTypes: true });
  } catch (error) {
    throw new InputError(`cannot list ${directory}: ${causeOf(error)}`);
  }
}
