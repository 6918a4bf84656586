import { changeTo } from "../../changes/change.ts";
import { groupBy } from "../../group-by.ts";
import type { Misfit } from "../../kubernetes/misfits.ts";
import type { Shape } from "../../kubernetes/shapes.ts";
import type { KubeObject } from "../../objects/object.ts";
import { misfitsOf } from "../../objects/sent/index.ts";
import type { Context, Trap } from "../support/check.ts";
import { strayOf, strayTrap } from "./stray.ts";
import { wrongSort } from "./wrong-sort.ts";

/** A shape, and what the comment calls its source. */
export interface Authority {
  readonly shape: Shape;
  readonly name: string;
}

export function misfitTraps(object: KubeObject, authority: Authority, { kubernetes, changes }: Context): Trap[] {
  const misfits = misfitsOf(object, authority.shape, kubernetes).filter(
    (it) => object.form === "manifest" || !isForOtherTools(it),
  );
  if (misfits.length === 0) return [];
  const base = changeTo(object, changes)?.base;
  const old = new Set(
    base?.form === object.form ? misfitsOf(base, authority.shape, kubernetes).map(({ place }) => place.label) : [],
  );
  const strays = misfits.flatMap((it) => (it.problem === "sort" ? [] : (strayOf(it, kubernetes) ?? [])));
  // One wrong indentation takes many fields to the same wrong place.
  const together = groupBy(strays, ({ misfit: { place, holder }, home }) =>
    home && !old.has(place.label) ? `${holder.place.path} ${home.place.parent?.path}` : String(place.path),
  );
  return [
    ...misfits.filter(({ problem }) => problem === "sort").map((it) => wrongSort(object, it, authority.name)),
    ...Array.from(together.values(), (group) => strayTrap(object, group, authority.name, kubernetes)),
  ];
}

/** Directives of a patch, a field that a patch deletes, a place at the top to keep anchors, and a status that loaders strip. */
function isForOtherTools({ problem, place, holder }: Misfit): boolean {
  const name = String(place.step);
  const isPatchItem = problem === "sort" && place.field("$patch").hasKey;
  return (
    isPatchItem ||
    (problem !== "sort" &&
      (name.startsWith("$") || place.isAbsent || (!holder.parent && /^(x-|[._]|status$)/.test(name))))
  );
}
