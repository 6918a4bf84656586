import { SourceFile } from "../../source/file.ts";
import type { Snapshot } from "../../source/snapshot.ts";

/** The files that hold one of the words. Undefined where the tree is too costly to read for that. */
export async function filesWith(
  head: Snapshot,
  words: readonly string[],
  suffixes: readonly string[],
): Promise<string[] | undefined> {
  const { tree, entries } = head;
  if (tree.searchBudget !== undefined) return undefined;
  const hits = await tree.narrow?.({ words, suffixes });
  const isHit = hits && new Set(hits);
  const paths = [...entries].flatMap(([path, { id }]) =>
    suffixes.some((it) => path.endsWith(it)) && (!isHit || !id || isHit.has(path)) ? path : [],
  );
  await head.load(paths);
  return paths.filter((path) => {
    const file = head.get(path);
    return file instanceof SourceFile && words.some((it) => file.text.includes(it));
  });
}
