import type { Tree, TreeEntry } from "./tree.ts";

/** The tree with other text in some of its files, which may be new ones. */
export function editedTree(tree: Tree, texts: ReadonlyMap<string, string>): Tree {
  return {
    ...tree,
    list: async () => [
      ...(await tree.list()).filter(({ path }) => !texts.has(path)),
      ...Array.from(texts.keys(), (path): TreeEntry => ({ path, kind: "file" })),
    ],
    read: async (entries) => {
      const stored = (await tree.read(entries.filter(({ path }) => !texts.has(path)))).values();
      return entries.map(({ path }) =>
        texts.has(path) ? Buffer.from(texts.get(path) ?? "") : (stored.next().value as Uint8Array | Error),
      );
    },
  };
}
