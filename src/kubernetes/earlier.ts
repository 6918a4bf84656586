import type { Resource } from "./object.ts";
import type { Change } from "./pairing.ts";

const indexes = new WeakMap<readonly Change[], ReadonlyMap<Resource | undefined, Resource>>();

/** The base's version of a resource of the head. */
export function baseOf(resource: Resource, changes: readonly Change[]): Resource | undefined {
  const index = indexes.get(changes) ?? new Map(changes.map(({ head, base }) => [head, base]));
  indexes.set(changes, index);
  return index.get(resource);
}
