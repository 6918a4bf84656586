import { childrenOf, type Value } from "./value.ts";

const sizes = new WeakMap<object, number>();

/** How many values it holds when shared parts are written out. Each part is counted up once. */
export function sizeOf(value: Value): number {
  if (value.kind !== "list" && value.kind !== "map") return 1;
  const members = value.kind === "list" ? value.items : value.fields;
  const size = sizes.get(members) ?? childrenOf(value).reduce((sum, child) => sum + sizeOf(child), 1);
  sizes.set(members, size);
  return size;
}
