import { resolve } from "node:path";
import { GitError, git, gitIfAny, records } from "./git.ts";

export interface Repository {
  /** The top of the work tree; without one, the git directory. */
  readonly root: string;
  readonly hasWorkTree: boolean;
}

/** The repository that holds `directory`, a real path. */
export async function findRepository(directory: string): Promise<Repository | undefined> {
  try {
    const output = await git(directory, ["rev-parse", "--is-inside-work-tree", "--absolute-git-dir", "--show-cdup"]);
    const [insideWorkTree, gitDirectory = "", upToTop = ""] = output.split("\n");
    const hasWorkTree = insideWorkTree === "true";
    return { root: resolve(directory, hasWorkTree ? upToTop : gitDirectory), hasWorkTree };
  } catch (error) {
    if (error instanceof GitError && error.message.includes("not a git repository")) return undefined;
    throw error;
  }
}

export async function ignoredAmong(root: string, paths: readonly string[]): Promise<string[]> {
  if (paths.length === 0) return [];
  // The leading `./` keeps a name that starts with a colon from being read as a pathspec's magic.
  const input = paths.map((path) => `./${path}\0`).join("");
  const ignored = await gitIfAny(root, ["check-ignore", "-z", "--stdin"], { input });
  return records(ignored ?? "").map((path) => path.slice("./".length));
}
