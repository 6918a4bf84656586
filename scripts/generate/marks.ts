import { MARKS } from "../../src/providers/kubernetes/schema.ts";
import type { Attribute, NestedBlock } from "./provider-schema.ts";

export function marksOfAttribute({ type, optional, computed, required }: Attribute): string {
  return marks({ computed: optional && computed, set: Array.isArray(type) && type[0] === "set", required });
}

/** A schema does not show whether a block is computed. */
export function marksOfBlock({ nesting_mode: mode, max_items: most, min_items: least = 0 }: NestedBlock): string {
  return marks({ set: mode === "set", single: mode === "single" || most === 1, required: least > 0 });
}

function marks(shown: { readonly [Name in keyof typeof MARKS]?: boolean | undefined }): string {
  return Object.entries(MARKS)
    .map(([name, letter]) => (shown[name as keyof typeof MARKS] ? letter : ""))
    .join("");
}
