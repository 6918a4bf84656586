import type { Tree } from "./tree.ts";

/** A tree of the given files, keyed by path. */
export function memoryTree(files: Readonly<Record<string, string>>): Tree {
  return {
    list: async () => Object.keys(files).map((path) => ({ path, kind: "file" })),
    read: async (entries) => entries.map(({ path }) => Buffer.from(files[path] ?? "")),
  };
}
