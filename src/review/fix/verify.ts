import { editedTexts, LineClaims } from "../../edit/apply.ts";
import { Obstacle } from "../../edit/intent.ts";
import { append, groupBy } from "../../group-by.ts";
import { LIMITS } from "../../limits.ts";
import { blockKey } from "../../objects/identity.ts";
import type { KubeObject } from "../../objects/object.ts";
import type { SourceFile } from "../../source/file.ts";
import { isHclFile } from "../../terraform/files.ts";
import { environmentName } from "../environments/environment.ts";
import type { Examination } from "../examine/examine.ts";
import { examine } from "../examine/examine.ts";
import type { Unit } from "../load/units.ts";
import { loadUnits } from "../load/units.ts";
import type { Review } from "../review.ts";
import type { Fault } from "./faults.ts";
import { faultsBetween, UNREADABLE } from "./faults.ts";
import type { Proposal } from "./propose.ts";

export interface Judges {
  readersOf(path: string): readonly Unit[];
  /** A second opinion on the syntax of a patched .tf file. */
  accepts(text: string): Promise<boolean>;
}

/** Rounds in which no two fixes share an object. Each costs a review, so the fixes left after them do share. */
const ROUNDS_APART = 8;

const UNVERIFIED = new Obstacle("there were too many fixes in this module to verify them all");

/**
 * Applies proposals in memory and reviews again, in every unit that reads the edited files. Gives the obstacle for each
 * after which the trap is still there, something new is found, or another value has changed.
 */
export async function rejections(
  review: Review,
  proposals: readonly Proposal[],
  judges: Judges,
): Promise<Map<Proposal, Obstacle>> {
  const rejected = new Map<Proposal, Obstacle>();
  const unitsOf = ({ edits, sightings }: Proposal): Unit[] => [
    ...new Set([
      ...edits.flatMap(({ file }) => judges.readersOf(file)),
      ...sightings.map(({ examination }) => examination.unit),
    ]),
  ];
  for (const group of groupBy(proposals, (it) =>
    JSON.stringify(
      unitsOf(it).map(({ head, environment }) => [head, environment?.terragrunt, environmentName(environment)]),
    ),
  ).values()) {
    const known = new Map(
      group.flatMap((it) => it.sightings).map(({ examination }) => [examination.unit, examination]),
    );
    const others = unitsOf(group[0]).filter((unit) => !known.has(unit));
    for await (const sides of loadUnits(review, others)) known.set(sides.unit, await examine(review, sides));

    // A fault names its object, which mostly tells whose it is. So the number of reviews need not grow with the fixes.
    const batches = independentBatches(group);
    for (const [round, batch] of batches.entries()) {
      const faults = round < LIMITS.verifyingReviews ? await faultsOf(review, batch, known, judges) : undefined;
      if (faults?.length === 0) continue;
      const blamed = faults ? blame(batch, faults) : new Map(batch.map((it) => [it, UNVERIFIED]));
      for (const [proposal, obstacle] of blamed) rejected.set(proposal, obstacle);
      const rest = batch.filter((it) => !blamed.has(it));
      const halves = blamed.size > 0 ? [rest] : [rest.slice(0, rest.length >> 1), rest.slice(rest.length >> 1)];
      batches.push(...halves.filter((it) => it.length > 0));
    }
  }
  return rejected;
}

/** Two fixes of one object could each hide what the other does wrong. */
function independentBatches(proposals: readonly Proposal[]): Proposal[][] {
  const batches: { proposals: Proposal[]; lines: LineClaims; objects: Set<KubeObject> }[] = [];
  const unplaced: Proposal[] = [];
  for (const proposal of proposals) {
    const objects = proposal.sightings.map(({ object }) => object);
    let batch = batches.find(
      (it, round) =>
        (round >= ROUNDS_APART || !objects.some((object) => it.objects.has(object))) && it.lines.claim(proposal.edits),
    );
    if (!batch && batches.length < LIMITS.verifyingReviews) {
      batch = { proposals: [], lines: new LineClaims(), objects: new Set() };
      batch.lines.claim(proposal.edits);
      batches.push(batch);
    }
    (batch?.proposals ?? unplaced).push(proposal);
    for (const object of objects) batch?.objects.add(object);
  }
  return [...batches.map((batch) => batch.proposals), ...(unplaced.length > 0 ? [unplaced] : [])];
}

async function faultsOf(
  review: Review,
  batch: readonly Proposal[],
  known: ReadonlyMap<Unit, Examination>,
  { accepts }: Judges,
): Promise<Fault[]> {
  const texts = editedTexts(
    batch.flatMap(({ edits }) => edits),
    (path) => (review.head.get(path) as SourceFile).text,
  );
  const targets = batch.flatMap(({ sightings, remedy }) =>
    sightings.map((sighting) => ({ sighting, kind: remedy.kind })),
  );
  const byUnit = groupBy(targets, ({ sighting }) => sighting.examination.unit);
  const reached = new Set(batch.flatMap((it) => [...it.reached]));
  const faults: Fault[][] = [];
  for await (const sides of loadUnits(review, [...known.keys()], review.head.withTexts(texts))) {
    const [before, after] = [known.get(sides.unit) as Examination, await examine(review, sides)];
    faults.push(faultsBetween(before, after, byUnit.get(sides.unit) ?? [], reached));
  }
  if (faults.some((it) => it.length > 0)) return faults.flat();
  for (const [path, text] of texts) if (isHclFile(path) && !(await accepts(text))) return [{ obstacle: UNREADABLE }];
  return [];
}

/** A fault in an object belongs to the fixes of that object, or else to those whose text its block reads. */
function blame(batch: readonly Proposal[], faults: readonly Fault[]): Map<Proposal, Obstacle> {
  const [only, second] = batch;
  if (only && !second) return new Map([[only, (faults[0] as Fault).obstacle]]);
  const suspects = new Map<KubeObject | string, Proposal[]>();
  for (const proposal of batch) {
    const objects = proposal.sightings.map(({ object }) => object);
    for (const key of new Set([...objects, ...objects.map(blockKey), ...proposal.reached]))
      append(suspects, key, proposal);
  }
  const blamed = new Map<Proposal, Obstacle>();
  for (const { object, obstacle } of faults) {
    const [culprit, ...others] = (object && (suspects.get(object) ?? suspects.get(blockKey(object)))) ?? [];
    if (culprit && others.length === 0 && !blamed.has(culprit)) blamed.set(culprit, obstacle);
  }
  return blamed;
}
