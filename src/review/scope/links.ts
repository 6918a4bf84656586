import type { Snapshot } from "../../source/snapshot.ts";

/** Where each symbolic link of one kind leads, as far as the tree's budget goes. */
export async function linkTargets(head: Snapshot, isOfKind: (path: string) => boolean): Promise<Map<string, string>> {
  const links = [...head.entries.values()]
    .filter(({ kind, path }) => kind === "symlink" && isOfKind(path))
    .slice(0, head.tree.searchBudget);
  do for (const { path } of links) head.resolve(path);
  while (links.length > 0 && (await head.loadMissed()));
  return new Map(
    links.flatMap(({ path }) => {
      const target = head.resolve(path);
      return typeof target === "string" ? [[path, target] as const] : [];
    }),
  );
}
