import { changeTo } from "../../changes/change.ts";
import type { Pairing } from "../../changes/pairing.ts";
import type { KubeObject } from "../../objects/object.ts";
import { isResource } from "../../objects/object.ts";
import { filesReadBy } from "../../objects/root.ts";
import { SourceFile, textOf } from "../../source/file.ts";
import { firstAssumption, signature } from "../../value/unknown.ts";
import type { Value } from "../../value/value.ts";
import type { Sides } from "../load/units.ts";
import type { Review } from "../review.ts";

/**
 * Tells the resources that have the same text and values on both sides. A rule that reads only the object would say of
 * them what it says of the base, and all of that is dropped. Most of a large root module is like that.
 */
export function unchangedTest(
  review: Review,
  { base, head }: Sides,
  pairing: Pairing,
): (object: KubeObject) => boolean {
  // Deleting an ignore comment brings back what it hid, and an import decides how much of an object is written.
  const hadIgnores = (path: string): boolean => {
    const file = review.touched.has(path) ? review.base?.get(path) : undefined;
    return file instanceof SourceFile && file.text.includes("kubesnag-ignore");
  };
  if (!base || base.imports.length !== head?.imports.length || filesReadBy(base).some(hadIgnores)) return () => false;
  return (object) => {
    const { base: old, fate } = changeTo(object, pairing.changes) ?? {};
    if (!old || fate !== "updated" || !isResource(old) || !isResource(object)) return false;
    const [before, after] = [old.arguments.value, object.arguments.value] as [Value, Value];
    return (
      old.address === object.address &&
      old.providerVersion === object.providerVersion &&
      old.dormant === object.dormant &&
      old.blocks.map(textOf).join() === object.blocks.map(textOf).join() &&
      signature(before) === signature(after) &&
      firstAssumption(before) === firstAssumption(after)
    );
  };
}
