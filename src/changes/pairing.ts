import { cached } from "../cached.ts";
import { groupBy } from "../group-by.ts";
import { keyOfObject, nameOf, namespaceOf } from "../objects/identity.ts";
import type { KubeObject, Resource } from "../objects/object.ts";
import { isDormant, isResource } from "../objects/object.ts";
import type { Root } from "../objects/root.ts";
import { liveResources } from "../objects/root.ts";
import { Address, ANY_INSTANCE } from "../terraform/address.ts";
import { afterMoves, keepsObject, refactorings } from "../terraform/refactoring.ts";
import { compareValues } from "../value/compare.ts";
import type { Change, Pair } from "./change.ts";
import { changeTo } from "./change.ts";
import { changeBetween, changeOfLeaving } from "./fate.ts";

export interface Pairing {
  readonly changes: readonly Change[];
  /** The base objects that each head object may have been. Empty for one that is certainly new. */
  readonly earlier: (object: KubeObject) => readonly KubeObject[];
  readonly isNew: (object: KubeObject) => boolean;
}

export function pairObjects(base: Root | undefined, head: Root | undefined): Pairing {
  const moves = refactorings(head?.modules ?? [], "moved");
  const moved = cached((object: Resource) => afterMoves(object.instance, moves));
  const changes = [...resourceChanges(base, head, moved), ...documentChanges(base, head)];

  const byBlock = groupBy(base?.objects ?? [], (it) => (isResource(it) ? String(moved(it).block) : it.blockAddress));
  const byKey = groupBy(base?.objects.filter((it) => !isDormant(it)) ?? [], keyOfObject);
  const isOpen = (object: KubeObject): boolean =>
    mayHaveMore(base, isResource(object) ? object.instance : Address.ROOT);
  const earlier = (object: KubeObject): KubeObject[] => {
    const partner = changeTo(object, changes)?.base;
    const isVague = !isResource(object) || object.dormant || object.instance.standsForAny || isOpen(object);
    const block = (isVague && !partner && byBlock.get(object.blockAddress)) || [];
    return [...new Set([...(partner ? [partner] : []), ...(byKey.get(keyOfObject(object)) ?? []), ...block])];
  };
  return { changes, earlier, isNew: (object) => !isOpen(object) && earlier(object).length === 0 };
}

function resourceChanges(base: Root | undefined, head: Root | undefined, moved: (it: Resource) => Address): Change[] {
  const removals = refactorings(head?.modules ?? [], "removed").filter((it) =>
    keepsObject(it, head?.isOpenTofu ?? false),
  );
  const isReleased = (object: Resource): boolean =>
    removals.some(({ from }) => [object.instance, moved(object)].some(({ block }) => from.block.covers(block)));
  const [left, right] = [new Set(liveResources(base)), new Set(liveResources(head))];

  // The provider cannot move state between types, so such a `moved` block moves nothing.
  const slot = (object: Resource, address: Address): string => `${object.type} ${withoutFirstCount(object, address)}`;
  // Documents that are counted move to the next index when one is put before them.
  const ofDocument = (it: Resource): string | undefined =>
    it.form === "kubectl" && it.repetition.by === "count" && !it.instance.standsForAny
      ? `${it.instance.with({ key: undefined })} ${keyOfObject(it) ?? it.address}`
      : undefined;
  const shifted = take(left, right, ofDocument, ofDocument, (a, b) => slot(a, moved(a)) !== slot(b, b.instance));
  const kept = take(
    left,
    right,
    (it) => slot(it, moved(it)),
    (it) => slot(it, it.instance),
  );
  const withoutType = (object: Resource): string => `${object.kind} ${moved(object).with({ type: "" })}`;
  const readdressed = [
    ...shifted,
    ...take(left, right, keyOfObject, keyOfObject, (a, b) => a.type !== b.type || !isDoubtful(a, b)),
    ...take(left, right, withoutType, withoutType, (a, b) => a.type !== b.type && !isAnotherObject(a, b)),
  ];

  const headBlocks = new Set(liveResources(head).map(({ blockAddress }) => blockAddress));
  const mayStay = (old: Resource): boolean =>
    mayHaveMore(head, moved(old)) || (old.instance.standsForAny && headBlocks.has(String(moved(old).block)));
  return [
    ...kept.map((pair) => changeBetween(pair, "same-address")),
    ...readdressed.map((pair) => changeBetween(pair, isReleased(pair.base) ? "handed-over" : "new-address")),
    ...Array.from(
      left,
      (old): Change =>
        !isReleased(old) && mayStay(old) ? { base: old, fate: "unknown" } : changeOfLeaving(old, isReleased(old)),
    ),
  ];
}

/** Documents have no address but their kind and name. */
function documentChanges(base: Root | undefined, head: Root | undefined): Change[] {
  const documentsOf = (root: Root | undefined): Set<KubeObject> =>
    new Set(root?.objects.filter((it) => !isResource(it)));
  const left = documentsOf(base);
  const kept = take(left, documentsOf(head), keyOfObject, keyOfObject);
  return [
    ...kept.map((pair) => changeBetween(pair, "same-address")),
    ...Array.from(left, (it) => changeOfLeaving(it, true)),
  ];
}

/** Terraform moves `x` to `x[0]`, and back, by itself. */
function withoutFirstCount({ repetition }: Resource, address: Address): Address {
  const key = address.resource?.key;
  return key === 0 || (key === ANY_INSTANCE && repetition.by !== "for_each")
    ? address.with({ key: undefined })
    : address;
}

/** An instance that stands in for unknown ones may have the other's very key. */
function isDoubtful(a: Resource, b: Resource): boolean {
  return a.blockAddress === b.blockAddress && (a.instance.standsForAny || b.instance.standsForAny);
}

function isAnotherObject(a: KubeObject, b: KubeObject): boolean {
  const [before, after] = [namespaceOf(a), namespaceOf(b)].map((it) => (it.isAbsent ? "default" : it.string));
  const movesNamespace = before !== undefined && after !== undefined && before !== after;
  return movesNamespace || compareValues(nameOf(a).value, nameOf(b).value) === "different";
}

function mayHaveMore(root: Root | undefined, { block }: Address): boolean {
  return root !== undefined && root.undecided.size > 0 && block.lineage.some((it) => root.undecided.has(String(it)));
}

/** Takes out of both sets the pairs that alone share a key. */
function take<Subject extends KubeObject>(
  left: Set<Subject>,
  right: Set<Subject>,
  leftKey: (object: Subject) => string | undefined,
  rightKey: (object: Subject) => string | undefined,
  accepts: (a: Subject, b: Subject) => boolean = () => true,
): Pair<Subject>[] {
  if (left.size === 0) return [];
  const candidates = groupBy(right, rightKey);
  const pairs: Pair<Subject>[] = [];
  for (const [key, [base, ...moreLeft]] of groupBy(left, leftKey)) {
    const [head, ...moreRight] = candidates.get(key) ?? [];
    if (!head || moreLeft.length + moreRight.length > 0 || !accepts(base, head)) continue;
    left.delete(base);
    right.delete(head);
    pairs.push({ base, head });
  }
  return pairs;
}
