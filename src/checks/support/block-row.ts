import { blocksEndingIn, type WrittenBlock } from "../../objects/blocks.ts";
import type { TypedResource } from "../../objects/object.ts";
import type { Context, Outcome } from "./check.ts";

/** One trap of a typed resource, in the blocks of one sort. */
export interface BlockRow {
  /** The name by which a fixture proves it. */
  readonly proof: string;
  /** Ends of paths, which start at the kind. */
  readonly ends: readonly string[];
  look(block: WrittenBlock, context: Context): Outcome | readonly Outcome[] | false | undefined;
}

export function outcomesOf(table: readonly BlockRow[], resource: TypedResource, context: Context): Outcome[] {
  return table.flatMap(({ ends, look }) =>
    ends.flatMap((end) => blocksEndingIn(resource, end)).flatMap((block) => look(block, context) || []),
  );
}
