/** A file in a tree. Directories are implied by paths, and submodules are left out. */
export interface TreeEntry {
  /** From the tree's root, with `/` separators. */
  readonly path: string;
  readonly kind: "file" | "symlink";
  /** The git blob id. Entries without one are compared by content. */
  readonly id?: string;
  readonly size?: number;
}

export interface Narrowing {
  readonly words: readonly string[];
  /** Only files whose names end so are asked about. */
  readonly suffixes: readonly string[];
}

/** One side of a review: a directory, a commit, or files in memory. */
export interface Tree {
  list(): Promise<readonly TreeEntry[]>;
  /**
   * One result for each entry, in order. A symlink reads as its target path. A file that cannot be read gives an
   * Error in its place; the promise rejects only when the tree as a whole is out of reach.
   */
  read(entries: readonly TreeEntry[]): Promise<readonly (Uint8Array | Error)[]>;
  /**
   * For trees that can search faster than they are read: the files that hold one of the words. It need not cover
   * symlinks or entries without an id. Undefined when it cannot tell.
   */
  narrow?(narrowing: Narrowing): Promise<readonly string[] | undefined>;
  /** For trees that are costly to read: how many unchanged .tf files may be searched for callers and loaders. */
  readonly searchBudget?: number;
}
