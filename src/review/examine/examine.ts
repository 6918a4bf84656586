import { cached } from "../../cached.ts";
import type { Change } from "../../changes/change.ts";
import type { Pairing } from "../../changes/pairing.ts";
import { pairObjects } from "../../changes/pairing.ts";
import type { Context, Trap } from "../../checks/support/check.ts";
import { DEFAULT_KUBERNETES } from "../../kubernetes/release.ts";
import type { KubeObject } from "../../objects/object.ts";
import { isInBrokenModule, isResource, wholeOf } from "../../objects/object.ts";
import type { Root } from "../../objects/root.ts";
import { emptyRoot } from "../../objects/root.ts";
import { isBroken } from "../../terraform/module.ts";
import type { Cursor } from "../../value/cursor.ts";
import { signature } from "../../value/unknown.ts";
import type { Value } from "../../value/value.ts";
import { ignoresOf } from "../gather/ignore-comments.ts";
import type { Sides } from "../load/units.ts";
import type { Review } from "../review.ts";
import { isSampleRoot } from "../scope/samples.ts";
import { ifBaseIsRefused, stopsEveryPlan } from "./refused-base.ts";
import { compare, inspect, withoutSuperseded } from "./run-checks.ts";
import type { Crash, Doubt, Result, Sighting } from "./sighting.ts";
import { isCrash, isDoubt, isSighting } from "./sighting.ts";
import { contextIfSwitchedOn, ifSwitchedOn } from "./switched-off.ts";
import { unchangedTest } from "./unchanged.ts";

export interface Examination extends Sides {
  /** What the change introduces. */
  readonly sightings: readonly Sighting[];
  /** Those that the change introduces. */
  readonly doubts: readonly Doubt[];
  readonly crashes: readonly Crash[];
  /** Base resources that may or may not be deleted. */
  readonly unaccounted: readonly KubeObject[];
  readonly pairing: Pairing;
}

/** Runs every rule on one unit. */
export async function examine(review: Review, sides: Sides): Promise<Examination> {
  let examination: Examination;
  do examination = examineOnce(review, sides);
  while (await review.surroundings.loadWanted());
  return examination;
}

function examineOnce(review: Review, sides: Sides): Examination {
  const { checks, now, surroundings } = review;
  const {
    base,
    head,
    unit: { environment },
  } = sides;
  const paired = pairObjects(base, head);
  const pairing = environment?.isNew && base ? { ...paired, changes: [], isNew: () => false } : paired;
  const root = head ?? emptyRoot(base?.path ?? "");
  const context: Context = {
    kubernetes: environment?.kubernetesVersion ?? review.settings.kubernetesVersion ?? DEFAULT_KUBERNETES,
    now,
    surroundings,
    isAudit: review.base === undefined,
    isSample: isSampleRoot(root),
    root,
    base,
    isNew: (object) => review.base !== undefined && pairing.isNew(object),
    changes: pairing.changes,
  };
  const baseContext = { ...context, root: base ?? root, base: undefined, isNew: () => false, changes: [] };
  const inBase = cached((old: KubeObject) => inspect(checks, old, baseContext));
  const isAsBefore = unchangedTest(review, sides, pairing);
  const lookingAround = checks.filter((it) => !it.readsOnlyTheObject);
  const isJudged = judgeOfChanges(root);

  const inspected = root.objects
    .filter((object) => !isInBrokenModule(object))
    .flatMap((object) => {
      // If the others find something, a rule that was spared may be the one that supersedes it.
      if (isAsBefore(object) && inspect(lookingAround, object, context).length === 0) return [];
      return introduced(inspect(checks, object, context), () => pairing.earlier(object).flatMap(inBase));
    });
  const switchedOn = environment?.isNew ? context : contextIfSwitchedOn(context);
  const compared = [
    ...context.changes.filter(isJudged).flatMap((change) => {
      const results = compare(checks, change, context);
      return results.some(isDoubt) && isUntouched(change) ? results.filter((it) => !isDoubt(it)) : results;
    }),
    ...switchedOn.changes
      .filter(isJudged)
      .flatMap((change) => compare(checks, change, switchedOn).flatMap((it) => ifSwitchedOn(it, change))),
  ];
  const refusal = compared.some(isSighting)
    ? base?.objects.flatMap(inBase).filter(isSighting).find(stopsEveryPlan)
    : undefined;
  const results = withoutSuperseded([
    ...inspected,
    ...compared.map((it) => (refusal && isSighting(it) ? ifBaseIsRefused(it, refusal) : it)),
  ]);

  const sightings = results.filter(isSighting);
  const explained = new Set(
    sightings.flatMap(({ trap, object }) => (trap.explainsUnknowns ? object.blockAddress : [])),
  );
  const isOpen = ({ blockAddress }: KubeObject): boolean => !explained.has(blockAddress);
  const unaccounted = pairing.changes.filter((it) => it.fate === "unknown" && !it.head && isJudged(it));
  return {
    ...sides,
    pairing,
    sightings,
    doubts: results.filter(isDoubt).filter(({ object }) => isOpen(object)),
    crashes: results.filter(isCrash),
    unaccounted: unaccounted.map((it) => it.base).filter(isOpen),
  };
}

/** Tells the changes that can be judged, and that matter to someone. */
function judgeOfChanges(head: Root): (change: Change) => boolean {
  const broken = head.modules.filter(({ module }) => isBroken(module)).map(({ address }) => address.block);
  const isSample = isSampleRoot(head);
  return ({ base, head: now, isReaddressed }) =>
    !(isReaddressed && isSample) &&
    !isInBrokenModule(base) &&
    !(now ? isInBrokenModule(now) : isResource(base) && broken.some((it) => it.covers(base.instance.block)));
}

function isUntouched({ base, head }: Change): boolean {
  // The files of a local chart are a part of its release.
  if (head?.form === "helm" && head.chart) return false;
  return head !== undefined && signature(wholeOf(base).value as Value) === signature(wholeOf(head).value as Value);
}

/** What the rules see in an object, and did not see in any that it may have been. */
function introduced(results: readonly Result[], earlier: () => readonly Result[]): Result[] {
  const old = results.length > 0 ? earlier() : [];
  return results.flatMap((result): Result[] => {
    const ofRule = old.filter(({ check }) => check === result.check);
    if (isDoubt(result)) return ofRule.filter(isDoubt).some((it) => isSameDoubt(it, result)) ? [] : [result];
    if (!isSighting(result)) return [result];
    const same = ofRule.filter(isSighting).filter(({ trap }) => isSameTrap(trap, result.trap));
    if (same.length === 0) return [result];
    return same.every((it) => ignoresOf(it).some(({ isOnce }) => !isOnce)) ? [{ ...result, wasIgnored: true }] : [];
  });
}

function isSamePlace(a: Cursor, b: Cursor): boolean {
  return a.label === b.label || a.path.join() === b.path.join();
}

function isSameDoubt(a: Doubt, b: Doubt): boolean {
  return isSamePlace(a.place, b.place) && a.blockedBy.text === b.blockedBy.text;
}

/** One wrong value in place of another is the change's doing. */
function isSameTrap(a: Trap, b: Trap): boolean {
  const valueIn = ({ place: { value }, isOfAnyValue }: Trap): string | undefined =>
    value?.kind === "scalar" && !isOfAnyValue ? String(value.value) : undefined;
  return a.problem === b.problem && isSamePlace(a.place, b.place) && valueIn(a) === valueIn(b);
}
