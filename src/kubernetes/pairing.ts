import { groupBy } from "../group-by.ts";
import { afterMoves, covers, keepsObject, refactorings } from "../terraform/refactoring.ts";
import { compareValues } from "../value/compare.ts";
import { clusterIdentity, type KubeObject, nameOf, namespaceOf, type Resource } from "./object.ts";
import { liveResources, type Root, withoutKeys } from "./root.ts";

/** What an apply does with a resource that the base has. */
export type Change =
  /** The same address, after `moved` blocks. */
  | { readonly action: "update"; readonly base: Resource; readonly head: Resource }
  /** The same object under another address or type. Unless it is `released`, the old one is destroyed. */
  | { readonly action: "readdress"; readonly base: Resource; readonly head: Resource; readonly released: boolean }
  | { readonly action: "delete"; readonly base: Resource; readonly head?: undefined };

export interface Pairing {
  readonly changes: readonly Change[];
  /** The base objects that each head object may have been. Empty for one that is certainly new. */
  readonly earlier: (object: KubeObject) => readonly KubeObject[];
  readonly isNew: (object: KubeObject) => boolean;
  /** Base objects that may or may not be deleted. */
  readonly unaccounted: readonly Resource[];
}

const isResource = (object: KubeObject): object is Resource => object.form !== "yaml";

export function pairObjects(base: Root | undefined, head: Root | undefined): Pairing {
  const moves = refactorings(head?.modules ?? [], "moved");
  const removals = refactorings(head?.modules ?? [], "removed").filter(keepsObject);
  const moved = (object: KubeObject): string => afterMoves(object.address, moves);
  const isReleased = (object: Resource): boolean =>
    removals.some(({ from }) =>
      [object.address, moved(object)].some((address) => covers(from && withoutKeys(from), withoutKeys(address))),
    );
  const [left, right] = [new Set(liveResources(base)), new Set(liveResources(head))];
  const changes: Change[] = [];

  // The provider cannot move state between types, so such a `moved` block moves nothing.
  const slot = (object: Resource, address: string): string => `${object.type} ${withoutFirstCount(object, address)}`;
  for (const [old, current] of take(
    left,
    right,
    (it) => slot(it, moved(it)),
    (it) => slot(it, it.address),
  )) {
    changes.push({ action: "update", base: old, head: current });
  }
  const isDecided = (address: string, other: Root | undefined): boolean => !mayHaveMore(other, withoutKeys(address));
  const renamedType = (object: Resource): string =>
    `${object.kind} ${moved(object).replace(/\bkubernetes_\w+\.(?=[\w-]+(\[.*\])?$)/, "")}`;
  const readdressed = [
    ...take(left, right, clusterIdentity, clusterIdentity, (a, b) => a.type !== b.type || !isDoubtful(a, b)),
    ...take(left, right, renamedType, renamedType, (a, b) => a.type !== b.type && !isAnotherObject(a, b)),
  ];
  for (const [old, current] of readdressed) {
    changes.push({ action: "readdress", base: old, head: current, released: isReleased(old) });
  }

  const headBlocks = new Set(liveResources(head).map((it) => withoutKeys(it.address)));
  const unaccounted: Resource[] = [];
  for (const old of left) {
    const block = withoutKeys(moved(old));
    if (isReleased(old)) continue;
    if (isDecided(block, head) && !(old.address.includes("[*]") && headBlocks.has(block)))
      changes.push({ action: "delete", base: old });
    else unaccounted.push(old);
  }

  const partners = new Map<KubeObject | undefined, Resource>(changes.map((change) => [change.head, change.base]));
  const byBlock = groupBy(base?.objects ?? [], (it) => withoutKeys(moved(it)));
  const byIdentity = groupBy(
    (base?.objects ?? []).filter((it) => !isResource(it) || !it.dormant),
    clusterIdentity,
  );
  const earlier = (object: KubeObject): KubeObject[] => {
    const block = byBlock.get(withoutKeys(object.address)) ?? [];
    const partner = partners.get(object);
    const isVague =
      !isResource(object) || object.dormant || object.address.includes("[*]") || !isDecided(object.address, base);
    const same = byIdentity.get(clusterIdentity(object)) ?? [];
    return [...(partner ? [partner] : []), ...same, ...(isVague && !partner ? block : [])];
  };
  const isNew = (object: KubeObject): boolean => isDecided(object.address, base) && earlier(object).length === 0;
  return { changes, earlier, isNew, unaccounted };
}

/** Terraform moves `x` to `x[0]`, and back, by itself. */
function withoutFirstCount(object: Resource, address: string): string {
  return address.replace(object.repetition === "for_each" ? /\[0\]$/ : /\[[0*]\]$/, "");
}

/** An instance that stands in for unknown ones may have the other's very key. */
function isDoubtful(a: Resource, b: Resource): boolean {
  return withoutKeys(a.address) === withoutKeys(b.address) && (a.address + b.address).includes("[*]");
}

export function isAnotherObject(a: KubeObject, b: KubeObject): boolean {
  const [before, after] = [namespaceOf(a), namespaceOf(b)].map((it) => (it.isAbsent ? "default" : it.string));
  const movesNamespace = before !== undefined && after !== undefined && before !== after;
  return movesNamespace || compareValues(nameOf(a).value, nameOf(b).value) === "different";
}

function mayHaveMore(root: Root | undefined, block: string): boolean {
  if (!root || root.undecided.size === 0) return false;
  const modules = Array.from(block.matchAll(/\./g), ({ index }) => block.slice(0, index + 1));
  return ["", ...modules, block].some((address) => root.undecided.has(address));
}

/** Takes out of both sets the pairs that alone share a key. */
function take(
  left: Set<Resource>,
  right: Set<Resource>,
  leftKey: (object: Resource) => string | undefined,
  rightKey: (object: Resource) => string | undefined,
  accepts: (a: Resource, b: Resource) => boolean = () => true,
): [Resource, Resource][] {
  const candidates = groupBy(right, rightKey);
  const pairs: [Resource, Resource][] = [];
  for (const [key, [a, ...moreLeft]] of groupBy(left, leftKey)) {
    const [b, ...moreRight] = candidates.get(key) ?? [];
    if (!a || !b || moreLeft.length + moreRight.length > 0 || !accepts(a, b)) continue;
    left.delete(a);
    right.delete(b);
    pairs.push([a, b]);
  }
  return pairs;
}
