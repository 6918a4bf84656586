import { cached } from "../cached.ts";
import type { Resource } from "./object.ts";
import type { Change } from "./pairing.ts";

const byHead = cached((changes: readonly Change[]) => new Map(changes.map(({ head, base }) => [head, base])));

/** The base's version of a resource of the head. */
export function baseOf(resource: Resource, changes: readonly Change[]): Resource | undefined {
  return byHead(changes).get(resource);
}
