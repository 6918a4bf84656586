import { lstatSync } from "node:fs";
import { join } from "node:path";
import { readFromDisk, TOOL_DIRECTORIES } from "./disk.ts";
import { git, gitIfAny, records } from "./git.ts";
import { readBlobs } from "./git-blobs.ts";
import { grep } from "./git-grep.ts";
import { KIND_BY_MODE } from "./git-tree.ts";
import type { Tree, TreeEntry } from "./tree.ts";

/**
 * A git work tree: tracked files, and untracked ones that are not ignored. Files that git knows to be unmodified carry
 * their id from the index, so finding what changed reads none of them.
 */
export function workingTree(root: string): Tree {
  /** Ids of the files that a sparse checkout leaves off the disk. */
  const sparse = new Map<string, string>();
  let listing: Promise<readonly TreeEntry[]> | undefined;
  return {
    list: () => (listing ??= listWorkTree(root, sparse)),
    narrow: async (narrowing) => (sparse.size === 0 ? grep(root, narrowing) : undefined),
    async read(entries) {
      const blobs = await readBlobs(
        root,
        entries.flatMap(({ path }) => sparse.get(path) ?? []),
      );
      let next = 0;
      return entries.map(({ path }) => (sparse.has(path) && blobs[next++]) || readFromDisk(join(root, path)));
    },
  };
}

async function listWorkTree(root: string, sparse: Map<string, string>): Promise<TreeEntry[]> {
  const exclusions = TOOL_DIRECTORIES.map((name) => `--exclude=${name}`);
  const [listed, statuses] = await Promise.all([
    git(root, ["ls-files", "-z", "-v", "--stage", "--others", "--exclude-standard", ...exclusions]),
    statusesOnDisk(root),
  ]);

  const entries: TreeEntry[] = [];
  const toInspect = new Set<string>();
  // Each record is `? PATH` for an untracked file, and otherwise `TAG MODE ID STAGE\tPATH`.
  for (const record of records(listed)) {
    const tag = record.charAt(0);
    if (tag === "?") {
      toInspect.add(record.slice(2));
      continue;
    }
    const tab = record.indexOf("\t");
    const [path, id, kind] = [record.slice(tab + 1), record.slice(9, tab - 2), KIND_BY_MODE[record.slice(2, 8)]];
    if (!kind || statuses.get(path) === "D") continue;
    // Only tag H vouches for a file: git does not look at those marked assume-unchanged or skip-worktree.
    if (tag === "H" && !statuses.has(path)) entries.push({ path, kind, id });
    else if (tag.toUpperCase() !== "S" || kindOnDisk(root, path)) toInspect.add(path);
    else {
      sparse.set(path, id);
      entries.push({ path, kind, id });
    }
  }
  for (const path of toInspect) {
    const kind = kindOnDisk(root, path);
    if (kind) entries.push({ path, kind });
  }
  return entries;
}

/** Git's status letter for each file that may differ from the index. */
async function statusesOnDisk(root: string): Promise<Map<string, string>> {
  // Git hashes a file that is as new as the index, and would pass it through the repository's clean filter.
  const filters = await gitIfAny(root, ["config", "-z", "--name-only", "--get-regexp", "^filter\\."]);
  const config = records(filters ?? "").map((key) => [key, ""] as const);
  const output = await git(root, ["diff-files", "-z", "--name-status", "--ignore-submodules"], { config });
  return new Map(Array.from(output.matchAll(/(\w)\0([^\0]+)\0/g), ([, status = "", path = ""]) => [path, status]));
}

function kindOnDisk(root: string, path: string): TreeEntry["kind"] | undefined {
  const stats = lstatSync(join(root, path), { throwIfNoEntry: false });
  if (stats?.isSymbolicLink()) return "symlink";
  return stats?.isFile() ? "file" : undefined;
}
