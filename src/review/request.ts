import type { Settings } from "../config/settings.ts";
import type { Tree } from "../source/tree.ts";

export interface ReviewRequest {
  /** The merge base. Without it, everything in `head` is audited. */
  readonly base?: Tree | undefined;
  readonly head: Tree;
  readonly settings?: Settings;
  /** Report only on this directory. The rest of the tree is still read where it matters. */
  readonly within?: string;
  readonly onProgress?: (done: number, total: number) => void;
}
