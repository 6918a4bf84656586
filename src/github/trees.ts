import { InputError } from "../errors.ts";
import type { Tree, TreeEntry } from "../source/tree.ts";
import { Blobs } from "./blobs.ts";
import type { Repository } from "./client.ts";
import { statusOf } from "./failures.ts";

interface Row {
  readonly path: string;
  readonly mode: string;
  readonly type: string;
  readonly sha: string;
  readonly size?: number;
}

const SYMLINK_MODE = "120000";
const MAX_TREE_REQUESTS = 400;
const EMPTY_TREE = "4b825dc642cb6eb9a060e54bf8d69288fbee4904";
/** Three queries' worth. */
const SEARCH_BUDGET = 750;
const SEARCH_BUDGET_WITHOUT_BATCHES = 100;

/** The commits of one repository as trees. They share every listing and blob that they have in common. */
export class Trees {
  readonly #repository: Repository;
  readonly #blobs: Blobs;
  readonly #listings = new Map<string, Promise<readonly TreeEntry[]>>();
  #requests = 0;

  constructor(repository: Repository) {
    this.#repository = repository;
    this.#blobs = new Blobs(repository);
  }

  at(commit: string): Tree {
    const blobs = this.#blobs;
    return {
      list: () => this.#list(commit),
      read: (entries) =>
        Promise.all(entries.map(({ id, size }) => (id ? blobs.read({ id, size }) : new Error("not in this commit")))),
      get searchBudget(): number {
        return blobs.batching ? SEARCH_BUDGET : SEARCH_BUDGET_WITHOUT_BATCHES;
      },
    };
  }

  #list(sha: string): Promise<readonly TreeEntry[]> {
    const listing = this.#listings.get(sha) ?? this.#walk(sha);
    this.#listings.set(sha, listing);
    return listing;
  }

  async #walk(sha: string): Promise<readonly TreeEntry[]> {
    const whole = await this.#fetch(sha, { recursive: "1" });
    if (whole) return filesOf(whole);
    const top = await this.#fetch(sha, {});
    if (!top) throw new InputError("The repository has a directory too large for GitHub's API to list.");
    const below = top
      .filter(({ type }) => type === "tree")
      .map(async (dir) => (await this.#list(dir.sha)).map((file) => ({ ...file, path: `${dir.path}/${file.path}` })));
    return [filesOf(top), ...(await Promise.all(below))].flat();
  }

  /** Undefined when GitHub cut the listing short. */
  async #fetch(sha: string, depth: { recursive?: string }): Promise<readonly Row[] | undefined> {
    if (++this.#requests > MAX_TREE_REQUESTS) {
      throw new InputError(
        `The repository is too large to list in ${MAX_TREE_REQUESTS} requests. Run "kubesnag check --base" on a checkout.`,
      );
    }
    const { reader, name } = this.#repository;
    try {
      const { data } = await reader.git.getTree({ ...name, tree_sha: sha, ...depth });
      return data.truncated ? undefined : data.tree;
    } catch (error) {
      if (statusOf(error) === 404 && (await this.#isEmpty(sha))) return [];
      throw error;
    }
  }

  /** GitHub answers 404 for the tree with nothing in it, as in a repository's empty first commit. */
  async #isEmpty(sha: string): Promise<boolean> {
    if (sha === EMPTY_TREE) return true;
    const { reader, name } = this.#repository;
    const commit = await reader.git
      .getCommit({ ...name, commit_sha: sha, request: { retries: 0 } })
      .catch(() => undefined);
    return commit?.data.tree.sha === EMPTY_TREE;
  }
}

function filesOf(rows: readonly Row[]): TreeEntry[] {
  return rows
    .filter(({ type }) => type === "blob")
    .map(({ path, mode, sha, size }) => ({ path, kind: mode === SYMLINK_MODE ? "symlink" : "file", id: sha, size }));
}
