import { groupBy } from "../group-by.ts";
import type { Examination, Hit } from "./examine.ts";
import { type Placing, placeHit } from "./placing.ts";
import type { Review } from "./review.ts";

export interface Sighting extends Hit {
  readonly examination: Examination;
  readonly placing: Placing;
}

/** One problem in one piece of text, however many instances and callers share it. It becomes one finding. */
export interface Case {
  readonly sightings: readonly [Sighting, ...Sighting[]];
}

export function gatherCases(
  review: Review,
  examinations: readonly Examination[],
  isMuted: (hit: Hit) => boolean,
): Case[] {
  const sightings = examinations.flatMap((examination) =>
    examination.hits
      .filter((hit) => !isMuted(hit))
      .map((hit): Sighting => ({ ...hit, examination, placing: placeHit(review, hit) })),
  );
  const keyOf = ({ check, trap, placing: { at } }: Sighting): string =>
    [check.id, trap.problem, at.file.side, at.file.path, at.start].join("\n");
  const isWanted = ({ placing: { at }, object, examination: { unit } }: Sighting): boolean =>
    review.isWanted(at.file.path, object.blocks[0].file.path, unit.head);
  const wanted = sightings.filter((it) => isWanted(it) && !isMuted({ ...it, at: it.placing.at }));
  // The worst speaks for the rest, and among equals one that rests on no default.
  const isMild = ({ trap, check }: Sighting): number => Number((trap.severity ?? check.severity) !== "error");
  const isAssumed = (it: Sighting): number => Number(assumptionOf(it) !== undefined);
  return Array.from(groupBy(wanted, keyOf).values(), (group) => ({
    sightings: group.sort((a, b) => isMild(a) - isMild(b) || isAssumed(a) - isAssumed(b)),
  }));
}

/** The variable on whose default the finding rests. */
export function assumptionOf({ trap }: Hit): string | undefined {
  return "assumed" in trap ? trap.assumed : trap.place.assumed;
}
