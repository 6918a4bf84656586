import type { Slot } from "../../changes/alignment.ts";
import type { Pair } from "../../changes/change.ts";
import type { NewValue } from "../../edit/intent.ts";
import type { Root } from "../../objects/root.ts";
import type { Row } from "../../providers/kubernetes/row.ts";
import type { Premise } from "../support/remedy.ts";

/** A deleted field: the place on both sides, the blocks that hold it, and the object. */
export interface Deletion extends Slot {
  readonly blocks: Slot;
  readonly pair: Pair;
  readonly root: Root;
}

/** A field that is optional and computed, so that deleting it keeps the live value. */
export interface Kept extends Row {
  /** What follows from that, as a sentence. */
  readonly effect?: string;
  /** What brings the default back. Deleting this very value is harmless. */
  readonly reset?: NewValue | ((deletion: Deletion) => NewValue | undefined);
  /** What the reset rests on. */
  readonly premises?: (deletion: Deletion) => Premise[];
  /** The way out, where there is no reset to suggest. */
  readonly otherwise?: string;
  readonly isHarmless?: (deletion: Deletion) => boolean;
}
