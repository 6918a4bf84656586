import { MARKS } from "../../src/providers/kubernetes/schema.ts";
import type { Attribute, NestedBlock } from "./provider-schema.ts";

export function marksOfAttribute({ type, optional, computed }: Attribute): string {
  return (optional && computed ? MARKS.computed : "") + (Array.isArray(type) && type[0] === "set" ? MARKS.set : "");
}

/** A schema does not show whether a block is computed. */
export function marksOfBlock({ nesting_mode: mode, max_items: most }: NestedBlock): string {
  return (mode === "set" ? MARKS.set : "") + (mode === "single" || most === 1 ? MARKS.single : "");
}
