import { InputError } from "../errors.ts";
import { git, records } from "./git.ts";
import { readBlobs } from "./git-blobs.ts";
import { grep } from "./git-grep.ts";
import { KIND_BY_MODE } from "./git-tree.ts";
import type { Tree, TreeEntry } from "./tree.ts";
/** What is staged in the repository whose top is `root`. */
export function indexTree(root: string): Tree {
  let listing: Promise<readonly TreeEntry[]> | undefined;
  return {
    list: () => (listing ??= listIndex(root)),
    narrow: (narrowing) => grep(root, narrowing, "index"),
    read: (entries) =>
      readBlobs(
        root,
        entries.map(({ id }) => id ?? ""),
      ),
  };
}

async function listIndex(root: string): Promise<TreeEntry[]> {
  // Each record is `MODE ID STAGE\tPATH`.
  return records(await git(root, ["ls-files", "-z", "--stage"])).flatMap((record) => {
    const tab = record.indexOf("\t");
    const [path, kind] = [record.slice(tab + 1), KIND_BY_MODE[record.slice(0, 6)]];
    if (record[tab - 1] !== "0") throw new InputError(`${path} has a merge conflict; resolve it and stage the file`);
    return kind ? [{ path, kind, id: record.slice(7, tab - 2) }] : [];
  });
}
