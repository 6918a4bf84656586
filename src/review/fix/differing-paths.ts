import type { Step } from "../../value/cursor.ts";
import { betweenHoles, signature } from "../../value/unknown.ts";
import type { Value } from "../../value/value.ts";
import { childrenOf, isNull } from "../../value/value.ts";

/**
 * The paths at which two values differ. Empty and absent count as equal. So do two unknowns with the same known text,
 * unless `isStrict`, since what is known only after the apply gets a new identity with every edit of its resource.
 */
export function* differingPaths(
  a: Value | undefined,
  b: Value | undefined,
  isStrict: boolean,
  path: readonly Step[] = [],
): Generator<readonly Step[]> {
  if (a && b && signature(a) === signature(b)) return;
  if (
    !isStrict &&
    a?.kind === "unknown" &&
    b?.kind === "unknown" &&
    betweenHoles(a.text).join() === betweenHoles(b.text).join()
  )
    return;
  const [before, after] = [membersOf(a), membersOf(b)];
  if (!before || !after) yield path;
  else
    for (const step of new Set([...before.keys(), ...after.keys()]))
      yield* differingPaths(before.get(step), after.get(step), isStrict, [...path, step]);
}

export function membersOf(value: Value | undefined): ReadonlyMap<Step, Value> | undefined {
  if (value === undefined || isNull(value)) return new Map();
  if (value.kind === "list") return new Map(childrenOf(value).entries());
  return value.kind === "map" ? new Map(Array.from(value.fields, ([name, field]) => [name, field.value])) : undefined;
}

/** A place inside an absent block has no index for that block, so first indexes are left out. */
export function isAtOrBelow(place: readonly Step[], path: readonly Step[]): boolean {
  const [outer, inner] = [place, path].map((steps) => steps.filter((step) => step !== 0)) as [Step[], Step[]];
  return outer.every((step, index) => step === inner[index]);
}
