import type { Pair } from "../../changes/change.ts";
import { Obstacle } from "../../edit/intent.ts";
import { groupBy } from "../../group-by.ts";
import { literalImport } from "../../hand-over/blocks.ts";
import { computedImport } from "../../hand-over/computed-import.ts";
import { nameOf, namespaceOf } from "../../objects/identity.ts";
import type { Resource } from "../../objects/object.ts";
import { isUnset } from "../../objects/object.ts";
import { IMPORTABLE } from "../../providers/kubernetes/renamed-types.ts";
import { repetitionsDownTo } from "../../terraform/module-instance.ts";
import type { Cursor } from "../../value/cursor.ts";
import { outermost } from "../../value/input.ts";

const MOST_APART = 5;

/**
 * The `import` blocks for instances of one resource block, or undefined if their ids cannot be written in the root.
 * `isComplete` says that the block has no other instances, so that one import may repeat as it does.
 */
export function importBlocks(pairs: readonly Pair[], isComplete: boolean): string[] | undefined {
  const blocks = [...groupBy(pairs, ({ head }) => head.blockAddress).values()].flatMap((group) => {
    const heads = group.map(({ head }) => head);
    const apart = heads.every(isSettled) ? heads.map(importOfInstance) : undefined;
    if (apart && apart.length <= MOST_APART) return apart;
    return (isComplete ? importOfBlock(heads as [Resource]) : undefined) ?? apart ?? [undefined];
  });
  return blocks.every((it) => it !== undefined) ? blocks : undefined;
}

/** The places that make up the id, each with what stands for it when it is left out. */
function idParts(head: Resource): { place: Cursor; fallback: string | undefined }[] {
  const name = { place: nameOf(head), fallback: head.kind === "DefaultServiceAccount" ? "default" : undefined };
  return IMPORTABLE.get(head.kind ?? "")?.clusterWide
    ? [name]
    : [{ place: namespaceOf(head), fallback: "default" }, name];
}

/** Whether no run can give the instance another key or id, as one that sets a variable of the root could. */
function isSettled(head: Resource): boolean {
  const places = idParts(head).map(({ place }) => place);
  const inputs = [...repetitionsDownTo(head.module, head.repetition), ...places].map((it) => it?.variesWith);
  return !head.instance.standsForAny && !places.some((it) => it.unknown) && outermost(inputs)?.depth !== 0;
}

function importOfInstance(head: Resource): string | undefined {
  const parts = idParts(head).map(({ place, fallback }) => place.string || fallback);
  return parts.includes(undefined) ? undefined : literalImport(head.address, parts.join("/"));
}

/** Loops inside loops, and a name that stops being sensitive, are more than one click should bring. */
function importOfBlock(heads: readonly [Resource, ...Resource[]]): string | undefined {
  const [head] = heads;
  const mayLackNamespace = heads.some((it) => isUnset(namespaceOf(it)));
  const block = computedImport({ ...head, kind: head.kind ?? "", mayLackNamespace });
  return block instanceof Obstacle || block.loops > 1 || block.isSensitive ? undefined : block.text;
}
