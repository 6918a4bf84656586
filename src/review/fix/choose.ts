import { Obstacle } from "../../edit/intent.ts";
import type { Sightings } from "../gather/gather.ts";
import type { Review } from "../review.ts";
import type { Proposal, Proposer } from "./propose.ts";
import type { Judges } from "./verify.ts";
import { rejections } from "./verify.ts";

/** The fixes of one finding. */
export interface Choice {
  /** Verified, and best first: those in files that the change touches lead. */
  readonly fixes: readonly Proposal[];
  /** Why there is none, although the rule has a remedy. */
  readonly obstacle?: Obstacle | undefined;
}

export async function chooseFixes(
  review: Review,
  groups: readonly Sightings[],
  proposer: Proposer,
  judges: Judges,
): Promise<Map<Sightings, Choice>> {
  const proposed = new Map<Sightings, (Proposal | Obstacle)[]>();
  for (const sightings of groups) proposed.set(sightings, await proposer.propose(sightings));
  const isProposal = (it: Proposal | Obstacle): it is Proposal => !(it instanceof Obstacle);
  const rejected = await rejections(review, [...proposed.values()].flat().filter(isProposal), judges);
  const isOutside = ({ edits }: Proposal): number => Number(edits.some(({ file }) => !review.touched.has(file)));
  return new Map(
    Array.from(proposed, ([sightings, own]) => {
      const judged = own.map((it) => (isProposal(it) ? (rejected.get(it) ?? it) : it));
      const fixes = judged.filter(isProposal).sort((a, b) => isOutside(a) - isOutside(b));
      // The last remedy is the rule's fallback, which says the most about why nothing works.
      return [
        sightings,
        { fixes, obstacle: fixes.length > 0 ? undefined : judged.findLast((it) => it instanceof Obstacle) },
      ];
    }),
  );
}
