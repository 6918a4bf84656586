import { InputError } from "../errors.ts";
import { GitError, git, gitIfAny } from "./git.ts";

const DEEPEN = "this clone is shallow; run `git fetch --unshallow`, or check out with `fetch-depth: 0`";

/** One git call when all is well; more only to say what is wrong. */
export async function mergeBase(directory: string, base: string, head: string): Promise<string> {
  try {
    return (await git(directory, ["merge-base", "--end-of-options", base, head])).trim();
  } catch (error) {
    if (!(error instanceof GitError)) throw error;
    const unknownRef = (await explainRef(directory, base)) ?? (await explainRef(directory, head));
    if (unknownRef || error.status !== 1) throw unknownRef ?? error;
    const cause = (await isShallow(directory))
      ? `${DEEPEN}; or compare with that very commit, by --no-merge-base`
      : "their histories are unrelated";
    throw new InputError(`${base} and ${head} have no merge base: ${cause}`);
  }
}

/** The error for a ref that names no commit. */
export async function explainRef(directory: string, ref: string): Promise<InputError | undefined> {
  if (await exists(directory, ref)) return undefined;
  const unknown = `unknown ref ${JSON.stringify(ref)}`;
  if (ref === "HEAD") return new InputError(`${unknown}: the current branch has no commits`);
  if (await exists(directory, `origin/${ref}`)) return new InputError(`${unknown}; did you mean "origin/${ref}"?`);
  if (await isShallow(directory)) return new InputError(`${unknown}: ${DEEPEN}, and fetch that ref`);
  return new InputError(`${unknown}: no such branch, tag or commit in this repository`);
}

export async function exists(directory: string, ref: string): Promise<boolean> {
  const args = ["rev-parse", "--verify", "--quiet", "--end-of-options", `${ref}^{commit}`];
  return (await gitIfAny(directory, args)) !== undefined;
}

async function isShallow(directory: string): Promise<boolean> {
  return (await git(directory, ["rev-parse", "--is-shallow-repository"])).trim() === "true";
}
