import { editedTexts, LineClaims } from "../edit/apply.ts";
import { groupBy } from "../group-by.ts";
import type { KubeObject } from "../kubernetes/object.ts";
import { withoutKeys } from "../kubernetes/root.ts";
import type { SourceFile } from "../source/file.ts";
import { isConfigurationFile } from "../terraform/files.ts";
import type { Step } from "../value/cursor.ts";
import { type Examination, examine, type Hit, wholeValue } from "./examine.ts";
import type { Proposal } from "./proposals.ts";
import type { Review } from "./review.ts";
import { differences, isAtOrBelow } from "./side-effects.ts";
import { loadUnits, type Unit } from "./units.ts";

interface Judges {
  readersOf(path: string): readonly Unit[];
  /** A second opinion on the syntax of a patched .tf file. */
  accepts(text: string): Promise<boolean>;
}

/**
 * The proposals after which a second review finds the trap gone, nothing new, and no other value changed, in every
 * unit that reads the edited files. Proposals for different objects are tried together.
 */
export async function verified(
  review: Review,
  proposals: readonly Proposal[],
  { readersOf, accepts }: Judges,
): Promise<Set<Proposal>> {
  const passed = new Set<Proposal>();
  const unitsOf = ({ edits, case: { sightings } }: Proposal): Unit[] => [
    ...new Set([
      ...edits.flatMap(({ file }) => readersOf(file)),
      ...sightings.map(({ examination }) => examination.unit),
    ]),
  ];
  for (const group of groupBy(proposals, (it) => JSON.stringify(unitsOf(it).map(({ head }) => head))).values()) {
    const known = new Map(
      group.flatMap((it) => it.case.sightings).map(({ examination }) => [examination.unit, examination]),
    );
    const others = unitsOf(group[0] as Proposal).filter((unit) => !known.has(unit));
    for await (const sides of loadUnits(review, others)) known.set(sides.unit, examine(review, sides));
    const settle = async (batch: readonly Proposal[]): Promise<void> => {
      if (await holds(review, batch, known, accepts)) for (const proposal of batch) passed.add(proposal);
      else if (batch.length > 1)
        for (const half of [batch.slice(0, batch.length >> 1), batch.slice(batch.length >> 1)]) await settle(half);
    };
    for (const batch of independentBatches(group)) await settle(batch);
  }
  return passed;
}

/** Rounds in which no two fixes share an object. Each costs a review, so the fixes left after them do share. */
const ROUNDS_APART = 8;

/** Two fixes of one object could each hide what the other does wrong. */
function independentBatches(proposals: readonly Proposal[]): Proposal[][] {
  const batches: { proposals: Proposal[]; lines: LineClaims; objects: Set<KubeObject> }[] = [];
  for (const proposal of proposals) {
    const objects = proposal.case.sightings.map(({ object }) => object);
    let batch = batches.find(
      (it, round) =>
        (round >= ROUNDS_APART || !objects.some((object) => it.objects.has(object))) && it.lines.claim(proposal.edits),
    );
    if (!batch) {
      batch = { proposals: [], lines: new LineClaims(), objects: new Set() };
      batch.lines.claim(proposal.edits);
      batches.push(batch);
    }
    batch.proposals.push(proposal);
    for (const object of objects) batch.objects.add(object);
  }
  return batches.map((batch) => batch.proposals);
}

async function holds(
  review: Review,
  batch: readonly Proposal[],
  known: ReadonlyMap<Unit, Examination>,
  accepts: Judges["accepts"],
): Promise<boolean> {
  const texts = editedTexts(
    batch.flatMap(({ edits }) => edits),
    (path) => (review.head.get(path) as SourceFile).text,
  );
  const targets = batch.flatMap(({ case: { sightings }, remedy }) =>
    sightings.map((sighting) => ({ sighting, kind: remedy.kind })),
  );
  const byUnit = groupBy(targets, ({ sighting }) => sighting.examination.unit);
  for await (const sides of loadUnits(review, [...known.keys()], review.head.withTexts(texts))) {
    const [before, after] = [known.get(sides.unit) as Examination, examine(review, sides)];
    const own = byUnit.get(sides.unit) ?? [];
    if (!isCured(before, after, own) || !changesNothingElse(before, after, own)) return false;
  }
  for (const [path, text] of texts) if (isConfigurationFile(path) && !(await accepts(text))) return false;
  return true;
}

interface Target {
  readonly sighting: Hit;
  readonly kind: string;
}

/** A fix may give a resource another version of its type. */
function stableAddress({ address }: KubeObject): string {
  return address.replace(/_v\d+(beta\d+)?(?=\.)/g, "");
}

function isCured(before: Examination, after: Examination, targets: readonly Target[]): boolean {
  if (!after.head || after.head.problems.length > (before.head?.problems.length ?? 0)) return false;
  const keyOf = ({ check, trap, object }: Hit): string =>
    [check.id, trap.problem, stableAddress(object), trap.place.label].join("\n");
  const cured = new Set(targets.map(({ sighting }) => sighting.trap));
  const left = groupBy(
    before.hits.filter(({ trap }) => !cured.has(trap)),
    keyOf,
  );
  return after.hits.every((hit) => left.get(keyOf(hit))?.pop() !== undefined);
}

function changesNothingElse(before: Examination, after: Examination, targets: readonly Target[]): boolean {
  // One edit to a block may cure the same trap in its other instances too.
  const keyOf = ({ check, object }: Hit): string => `${check.id} ${withoutKeys(object.address)}`;
  const kinds = new Map(targets.map(({ sighting, kind }) => [keyOf(sighting), kind]));
  const alike = before.hits.map((sighting) => ({ sighting, kind: kinds.get(keyOf(sighting)) ?? "" }));
  const byObject = groupBy(
    [...targets, ...alike.filter(({ sighting, kind }) => sighting.trap.fixes?.some((it) => it.kind === kind))],
    ({ sighting }) => sighting.object.body,
  );
  const placesIn = (object: KubeObject): Step[][] =>
    (byObject.get(object.body) ?? []).flatMap(({ sighting, kind }) =>
      (sighting.trap.fixes?.find((it) => it.kind === kind)?.intents ?? []).flatMap((intent) => {
        const path = intent.place?.path.slice(object.form === "yaml" ? object.body.path.length : 0);
        if (!path) return [];
        return intent.action === "rename" ? [path, [...path.slice(0, -1), intent.name]] : [path];
      }),
    );
  // A fix may change which instances its own block has.
  const fixedBlocks = new Set(targets.map(({ sighting }) => withoutKeys(stableAddress(sighting.object))));
  const isInFixedBlock = (object: KubeObject): boolean =>
    object.form !== "yaml" && fixedBlocks.has(withoutKeys(stableAddress(object)));
  const remaining = groupBy(after.head?.objects ?? [], stableAddress);
  const othersStay = (before.head?.objects ?? []).every((object) => {
    const now = remaining.get(stableAddress(object))?.shift();
    if (!now) return isInFixedBlock(object);
    if (now.address !== object.address && !byObject.has(object.body)) return false;
    return [...differences(wholeValue(object), wholeValue(now))].every((path) =>
      placesIn(object).some((place) => isAtOrBelow(place, path)),
    );
  });
  return othersStay && [...remaining.values()].flat().every(isInFixedBlock);
}
