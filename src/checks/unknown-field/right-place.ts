import { fitsSort } from "../../kubernetes/fit.ts";
import type { Misfit, Shaped } from "../../kubernetes/misfits.ts";
import { existsIn } from "../../kubernetes/misfits.ts";
import type { Shape } from "../../kubernetes/shapes.ts";
import type { Cursor } from "../../value/cursor.ts";

/** How many levels up and down a field may have strayed. */
const FURTHEST = 4;

export interface RightPlace {
  readonly place: Cursor;
  /** No other place nearby has such a field, and nothing stands there. */
  readonly isCertain: boolean;
}

/** The nearest place where a stray field's name and value fit. */
export function rightPlace({ place: stray, holder }: Misfit, release: string): RightPlace | undefined {
  const name = String(stray.step);
  const found: { place: Cursor; steps: number; isOneOfSeveral: boolean }[] = [];
  const search = (at: Shaped, cameFrom: Shaped | undefined, steps: number, isOneOfSeveral: boolean): void => {
    const { shape, place, parent } = at;
    if (steps > FURTHEST) return;
    if (takes(shape.fields?.get(name), stray, release)) found.push({ place: place.field(name), steps, isOneOfSeveral });
    if (parent && cameFrom !== parent)
      search(parent, at, steps + Number(parent.shape.sort === "object"), isOneOfSeveral);
    for (const [step, inner] of shape.fields ?? []) {
      if (step === cameFrom?.place.step || !existsIn(inner, release)) continue;
      const child = place.field(step);
      // Among blocks that are not written, only those that gather settings are worth a look.
      const isWorthIt = child.map !== undefined || /^(securityContext|resources|metadata|spec)$/.test(step);
      if (inner.sort === "object" && isWorthIt)
        search({ place: child, shape: inner, parent: at }, at, steps + 1, isOneOfSeveral);
      const items = step === "containers" ? child.items() : [];
      if (items[0] && inner.member)
        search({ place: items[0], shape: inner.member, parent: at }, at, steps + 1, items.length > 1);
    }
  };
  search(holder, undefined, 0, false);
  const [best, second] = found.sort((a, b) => a.steps - b.steps);
  if (!best || (second && (second.steps === best.steps || best.steps > 2)) || (!best.place.isAbsent && best.steps > 1))
    return undefined;
  return { place: best.place, isCertain: !second && !best.isOneOfSeveral && best.place.value === undefined };
}

function takes(shape: Shape | undefined, { value }: Cursor, release: string): boolean {
  return shape !== undefined && value !== undefined && existsIn(shape, release) && fitsSort(value, shape, true);
}
