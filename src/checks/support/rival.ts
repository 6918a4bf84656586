import { changeTo } from "../../changes/change.ts";
import type { KubeObject, Resource } from "../../objects/object.ts";
import { isResource } from "../../objects/object.ts";
import { isImported } from "../../objects/root.ts";
import { conditionBeyond } from "../../objects/targets.ts";
import type { Context } from "./check.ts";

/** Enough to find a rival, without comparing every pair of a large `for_each`. */
const COMPARED = 20;

/** The earliest of the others that exists whenever this one does, or the reverse. The newer of two gets the comment. */
export function rivalAmong(
  object: Resource,
  group: readonly KubeObject[],
  { changes, root }: Context,
): Resource | undefined {
  const first = group.slice(0, COMPARED);
  const rank = (it: KubeObject): number =>
    Number(!changeTo(it, changes)) * 2 * COMPARED + (first.includes(it) ? first.indexOf(it) : COMPARED);
  // Two unknown switches may exclude each other.
  const coexists = (other: Resource): boolean => !(conditionBeyond(object, other) && conditionBeyond(other, object));
  return first.filter(isResource).find((it) => rank(it) < rank(object) && coexists(it) && !isImported(root, it));
}
