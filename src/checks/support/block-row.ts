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
  // Loops, since this runs for every row on every resource, and `flatMap` is several times slower.
  const outcomes: Outcome[] = [];
  for (const { ends, look } of table)
    for (const end of ends)
      for (const block of blocksEndingIn(resource, end)) outcomes.push(...[look(block, context) || []].flat());
  return outcomes;
}
