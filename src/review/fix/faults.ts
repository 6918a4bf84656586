import { Obstacle } from "../../edit/intent.ts";
import { groupBy } from "../../group-by.ts";
import type { KubeObject } from "../../objects/object.ts";
import { isResource, wholeOf } from "../../objects/object.ts";
import { kindOfType } from "../../providers/kubernetes/spelling.ts";
import { positionOf } from "../../source/file.ts";
import { code } from "../../text/markdown.ts";
import type { Cursor, Step } from "../../value/cursor.ts";
import type { Examination } from "../examine/examine.ts";
import type { Sighting } from "../examine/sighting.ts";
import { differingPaths, isAtOrBelow } from "./differing-paths.ts";
import { placesOf } from "./edited-text.ts";

/** Something that a second review holds against the fixes that were applied. */
export interface Fault {
  /** As it was before the fixes. Absent where the fault is in no one object. */
  readonly object?: KubeObject | undefined;
  readonly obstacle: Obstacle;
}

/** A trap, and the kind of remedy that was applied for it. */
interface Target {
  readonly sighting: Sighting;
  readonly kind: string;
}

export const UNREADABLE: Obstacle = new Obstacle("the file would no longer load with it");

export function faultsBetween(
  before: Examination,
  after: Examination,
  targets: readonly Target[],
  reached: ReadonlySet<string>,
): Fault[] {
  const isWorse = (count: (it: Examination) => number | undefined): boolean =>
    (count(after) ?? 0) > (count(before) ?? 0);
  if (!after.head || isWorse(({ head }) => head?.problems.length)) return [{ obstacle: UNREADABLE }];
  if (isWorse(({ crashes }) => crashes.length)) return [{ obstacle: new Obstacle("a rule failed on its result") }];
  return [...unexpectedSightings(before, after, targets), ...sideEffects(before, after, targets, reached)];
}

/** A fix may give a resource another version of its type. */
function stableAddress(object: KubeObject): string {
  return isResource(object) ? String(object.instance.with({ type: kindOfType(object.type) })) : object.address;
}

function unexpectedSightings(before: Examination, after: Examination, targets: readonly Target[]): Fault[] {
  const keyOf = ({ check, trap, object }: Sighting): string =>
    [check.id, trap.problem, stableAddress(object), trap.place.label].join("\n");
  const cured = new Set(targets.map(({ sighting }) => sighting.trap));
  const uncured = new Set(targets.map(({ sighting }) => keyOf(sighting)));
  const left = groupBy(
    before.sightings.filter(({ trap }) => !cured.has(trap)),
    keyOf,
  );
  const objects = new Map(before.head?.objects.map((it) => [stableAddress(it), it]));
  return after.sightings
    .filter((it) => left.get(keyOf(it))?.pop() === undefined)
    .map((it) => ({
      object: objects.get(stableAddress(it.object)),
      obstacle: new Obstacle(
        uncured.has(keyOf(it))
          ? "the trap would still be there with it"
          : `it would trip \`${it.check.id}\` in ${code(it.object.address)}`,
      ),
    }));
}

function sideEffects(
  before: Examination,
  after: Examination,
  targets: readonly Target[],
  reached: ReadonlySet<string>,
): Fault[] {
  const intended = intendedPlaces(before, targets);
  // A fix may change which instances its own block has, where those could not be worked out.
  const blockOf = (object: KubeObject): string =>
    isResource(object) ? String(object.instance.block.with({ type: kindOfType(object.type) })) : object.address;
  const openBlocks = new Set(
    targets.flatMap(({ sighting: { object, trap } }) =>
      trap.explainsUnknowns || (isResource(object) && object.instance.standsForAny) ? blockOf(object) : [],
    ),
  );
  const remaining = groupBy(after.head?.objects ?? [], stableAddress);
  const changed = (before.head?.objects ?? []).filter((object) => {
    const now = remaining.get(stableAddress(object))?.shift();
    if (!now) return !openBlocks.has(blockOf(object));
    const places = intended.get(object.body);
    if (now.address !== object.address && !places) return true;
    const isStrict = object.blocks.some((block) => reached.has(positionOf(block)));
    const paths = [...differingPaths(wholeOf(object).value, wholeOf(now).value, isStrict)];
    return !paths.every((path) => places?.some((place) => isAtOrBelow(place, path)));
  });
  const added = [...remaining.values()].flat().filter((it) => !openBlocks.has(blockOf(it)));
  return [...changed, ...added].map((object) => ({
    object,
    obstacle: new Obstacle(`it would change something else in ${code(object.address)}`),
  }));
}

/** The paths at which each object, known by its body, is meant to change. */
function intendedPlaces({ sightings }: Examination, targets: readonly Target[]): Map<Cursor, Step[][]> {
  // One edit to a block may cure the same trap in its other instances too.
  const keyOf = ({ check, object }: Sighting): string => `${check.id} ${object.blockAddress}`;
  const kinds = new Map(targets.map(({ sighting, kind }) => [keyOf(sighting), kind]));
  const alike = sightings.map((sighting) => ({ sighting, kind: kinds.get(keyOf(sighting)) }));
  const places = new Map<Cursor, Step[][]>();
  for (const { sighting, kind } of [...targets, ...alike]) {
    const { object, trap } = sighting;
    const intents = trap.fixes?.find((it) => it.kind === kind)?.intents;
    const paths = intents?.flatMap(placesOf).map(({ path }) => path.slice(wholeOf(object).path.length));
    if (paths) places.set(object.body, [...(places.get(object.body) ?? []), ...paths]);
  }
  return places;
}
