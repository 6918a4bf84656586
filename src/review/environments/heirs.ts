import { groupBy } from "../../group-by.ts";
import type { Examination } from "../examine/examine.ts";
import { examine } from "../examine/examine.ts";
import type { Doubt, Sighting } from "../examine/sighting.ts";
import type { Unit } from "../load/units.ts";
import { loadUnits } from "../load/units.ts";
import type { Review } from "../review.ts";
import { NO_FLAGS } from "./environment.ts";

/** Gives each root that gets its first environments in this change those environments as its heirs. */
export function withHeirs(units: readonly Unit[]): Unit[] {
  const byModule = groupBy(units, ({ head }) => head);
  return units.map((unit) => {
    const others = unit.environment?.name === undefined ? byModule.get(unit.head)?.filter((it) => it !== unit) : [];
    return others?.length && others.every((it) => it.environment?.isNew) ? { ...unit, heirs: others } : unit;
  });
}

/**
 * Nothing says which heir takes over the state of the root as it ran before. So what the change does to its objects is
 * only reported if it happens whichever does.
 */
export async function commonToHeirs(review: Review, examination: Examination): Promise<Examination> {
  const { unit, sightings, doubts } = examination;
  if (!unit.heirs || sightings.length + doubts.length === 0) return examination;
  const keyOf = ({ check, object }: Sighting | Doubt): string => `${check.id} ${object.address}`;
  const inheriting = unit.heirs.map((heir) => ({
    ...unit,
    environment: { ...NO_FLAGS, ...heir.environment, chosen: unit.environment?.chosen ?? new Map() },
  }));
  const seen: Set<string>[] = [];
  for await (const sides of loadUnits(review, inheriting)) {
    // A new environment is loaded beside the root as it ran before, and here it is compared with that too.
    const found = await examine(review, { ...sides, unit });
    seen.push(new Set([...found.sightings, ...found.doubts].map(keyOf)));
  }
  const isCommon = (result: Sighting | Doubt): boolean => seen.every((it) => it.has(keyOf(result)));
  return {
    ...examination,
    sightings: sightings.filter((it) => !it.isOfChange || isCommon(it)),
    doubts: doubts.filter(isCommon),
  };
}
