import { groupBy } from "../../group-by.ts";
import { positionOf } from "../../source/file.ts";
import type { Examination } from "../examine/examine.ts";
import type { Sighting } from "../examine/sighting.ts";
import { assumptionOf } from "../examine/sighting.ts";
import type { Review } from "../review.ts";
import type { Ignore } from "./ignore-comments.ts";
import type { Ignores } from "./ignores.ts";
import type { Placing } from "./placing.ts";
import { placingOf } from "./placing.ts";

/** A sighting with the line that its comment would stand on. */
export interface PlacedSighting extends Sighting {
  readonly examination: Examination;
  readonly placing: Placing;
}

/** One problem in one piece of text, in all the instances and callers that share it. They become one finding. */
export type Sightings = readonly [PlacedSighting, ...PlacedSighting[]];

export interface Gathered {
  readonly reported: readonly Sightings[];
  readonly ignored: readonly { readonly sightings: Sightings; readonly by: Ignore }[];
}

export function gatherSightings(review: Review, examinations: readonly Examination[], ignores: Ignores): Gathered {
  const all = examinations
    .flatMap((examination) =>
      examination.sightings.map(
        (it): PlacedSighting => ({ ...it, examination, placing: placingOf(review, it, examination) }),
      ),
    )
    .filter(({ placing, object, examination }) =>
      review.isWanted(
        placing.at.file.path,
        object.blocks[0].file.path,
        examination.unit.head,
        examination.unit.environment?.terragrunt,
      ),
    );
  const hiders = new Map(all.map((it) => [it, ignores.hiding(it) ?? ignores.hiding({ ...it, at: it.placing.at })]));
  return {
    reported: grouped(all.filter((it) => !hiders.get(it))),
    ignored: grouped(all.filter((it) => hiders.get(it) && !it.wasIgnored)).map((sightings) => ({
      sightings,
      by: hiders.get(sightings[0]) as Ignore,
    })),
  };
}

/** A group's first sighting gives the finding its words: the most severe, and among equals one that rests on no default. */
function grouped(sightings: readonly PlacedSighting[]): Sightings[] {
  const keyOf = ({ check, trap, placing: { anchor } }: PlacedSighting): string =>
    [check.id, trap.problem, anchor.file.side, positionOf(anchor)].join("\n");
  const isMild = ({ trap, check }: Sighting): number => Number((trap.severity ?? check.severity) !== "error");
  const isAssumed = (it: Sighting): number => Number(assumptionOf(it) !== undefined);
  return Array.from(groupBy(sightings, keyOf).values(), (group) =>
    group.sort((a, b) => isMild(a) - isMild(b) || isAssumed(a) - isAssumed(b)),
  );
}
