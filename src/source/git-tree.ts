import { git, records } from "./git.ts";
import { readBlobs } from "./git-blobs.ts";
import { grep } from "./git-grep.ts";
import { explainRef } from "./git-refs.ts";
import type { Tree, TreeEntry } from "./tree.ts";

export const KIND_BY_MODE: Readonly<Record<string, TreeEntry["kind"]>> = {
  "100644": "file",
  "100755": "file",
  "120000": "symlink",
};

/** A commit of the repository that holds `directory`, which may be bare. Paths start at the repository's top. */
export function gitTree(directory: string, ref: string): Tree {
  let listing: Promise<readonly TreeEntry[]> | undefined;
  return {
    list: () => (listing ??= listCommit(directory, ref)),
    narrow: (narrowing) => grep(directory, narrowing, { ref }),
    read: (entries) =>
      readBlobs(
        directory,
        entries.map(({ id }) => id ?? ""),
      ),
  };
}

async function listCommit(directory: string, ref: string): Promise<TreeEntry[]> {
  const output = await git(directory, ["ls-tree", "-r", "-z", "--full-tree", "--end-of-options", ref]).catch(
    async (error) => {
      throw (await explainRef(directory, ref)) ?? error;
    },
  );
  const entries: TreeEntry[] = [];
  // Each record is `MODE blob ID\tPATH`.
  for (const record of records(output)) {
    const kind = KIND_BY_MODE[record.slice(0, 6)];
    const tab = record.indexOf("\t");
    if (kind) entries.push({ path: record.slice(tab + 1), kind, id: record.slice(12, tab) });
  }
  return entries;
}
