import { type Blocked, blockedAt, type Check, type Context, type Outcome, type Trap } from "../checks/check.ts";
import { messageOf } from "../errors.ts";
import { isDormant, type KubeObject } from "../kubernetes/object.ts";
import { type Change, pairObjects } from "../kubernetes/pairing.ts";
import { siteOf } from "../kubernetes/positions.ts";
import { emptyRoot, type Root, withoutKeys } from "../kubernetes/root.ts";
import { DEFAULT_KUBERNETES } from "../provider/releases.ts";
import type { Span } from "../source/file.ts";
import { failure, signature } from "../value/unknown.ts";
import type { Value } from "../value/value.ts";
import { isIgnored } from "./ignores.ts";
import type { Review } from "./review.ts";
import { contextIfSwitchedOn, ifSwitchedOn } from "./switched-off.ts";
import type { Sides } from "./units.ts";

/** A trap in one object of one unit. */
export interface Hit {
  readonly check: Check;
  readonly trap: Trap;
  readonly object: KubeObject;
  readonly at: Span;
}

export interface Doubt extends Blocked {
  readonly check: Check;
  readonly object: KubeObject;
}

export interface Examination extends Sides {
  /** What the change introduces. */
  readonly hits: readonly Hit[];
  /** In objects that the change affects. */
  readonly doubts: readonly Doubt[];
  /** Base resources that may or may not be deleted. */
  readonly unaccounted: readonly KubeObject[];
}

/** Runs every rule on one unit. */
export function examine(review: Review, sides: Sides): Examination {
  const { base, head } = sides;
  const pairing = pairObjects(base, head);
  const context: Context = {
    kubernetes: review.settings.kubernetesVersion ?? DEFAULT_KUBERNETES,
    now: review.now,
    root: head ?? emptyRoot(base?.path ?? ""),
    base,
    isNew: (object) => review.base !== undefined && pairing.isNew(object),
    changes: pairing.changes,
  };
  const switchedOn = contextIfSwitchedOn(context);
  const found = review.checks.flatMap((check) => [
    ...context.root.objects.flatMap((object) =>
      introduced(check, object, base ? pairing.earlier(object) : [], context),
    ),
    ...context.changes.flatMap((change) => compared(check, change, context)),
    ...switchedOn.changes.flatMap((change) => comparedIfSwitchedOn(check, change, switchedOn)),
  ]);
  const hits = found.filter((it) => "trap" in it);
  const explained = new Set(hits.flatMap((it) => (it.trap.explainsUnknowns ? withoutKeys(it.object.address) : [])));
  const isOpen = ({ address }: KubeObject): boolean => explained.size === 0 || !explained.has(withoutKeys(address));
  return {
    ...sides,
    hits,
    doubts: found.filter((it) => "blockedBy" in it).filter(({ object }) => isOpen(object)),
    unaccounted: pairing.unaccounted.filter(isOpen),
  };
}

/** What the rule sees in the object, and did not see in any that it may have been. */
function introduced(
  check: Check,
  object: KubeObject,
  earlier: readonly KubeObject[],
  context: Context,
): (Hit | Doubt)[] {
  const wasThere = (trap: Trap, old: KubeObject): boolean =>
    inspect(check, old, {
      ...context,
      root: context.base as Root,
      base: undefined,
      isNew: () => false,
      changes: [],
    }).some((it) => "problem" in it && isSameTrap(it, trap) && !isIgnored(hitOf(check, it, old)));
  return inspect(check, object, context)
    .filter((it) => !earlier.some((old) => ("problem" in it ? wasThere(it, old) : isUnchanged(old, object))))
    .map((it) => ("problem" in it ? hitOf(check, it, object) : { ...it, check, object }));
}

function inspect(check: Check, object: KubeObject, context: Context): Outcome[] {
  if (!check.inspect || (isDormant(object) && !check.includesDormant)) return [];
  const outcomes = contained(object, () => check.inspect?.(object, context));
  return isDormant(object) ? outcomes.filter((it) => "problem" in it) : outcomes;
}

function compared(check: Check, change: Change, context: Context): (Hit | Doubt)[] {
  const object = change.head ?? change.base;
  return contained(object, () => check.compare?.(change, context))
    .filter((it) => "problem" in it || !change.head || !isUnchanged(change.base, change.head))
    .map((it) => ("problem" in it ? hitOf(check, it, object) : { ...it, check, object }));
}

function comparedIfSwitchedOn(check: Check, change: Change, context: Context): Hit[] {
  return compared(check, change, context).flatMap((it) => {
    const trap = "trap" in it && ifSwitchedOn(it.trap, change);
    return trap ? { ...it, trap } : [];
  });
}

/** A fault in one rule is listed for the object, and costs the review nothing else. */
function contained({ body, blocks }: KubeObject, run: () => Iterable<Outcome> | undefined): Outcome[] {
  try {
    return [...(run() ?? [])];
  } catch (error) {
    return blockedAt(body, failure(`internal error: ${messageOf(error)}`, blocks[0]));
  }
}

function hitOf(check: Check, trap: Trap, subject: KubeObject): Hit {
  const object = trap.object ?? subject;
  return { check, trap, object, at: trap.at ?? siteOf(object, trap.place) };
}

/** One wrong value in place of another is the change's doing. */
function isSameTrap(a: Trap, b: Trap): boolean {
  const isSamePlace = a.place.label === b.place.label || a.place.path.join() === b.place.path.join();
  const valueIn = ({ place: { value } }: Trap): string | undefined =>
    value?.kind === "scalar" ? String(value.value) : undefined;
  return a.problem === b.problem && isSamePlace && valueIn(a) === valueIn(b);
}

export function wholeValue(object: KubeObject): Value {
  return (object.form === "yaml" ? object.body : object.arguments).value as Value;
}

function isUnchanged(a: KubeObject, b: KubeObject): boolean {
  return signature(wholeValue(a)) === signature(wholeValue(b));
}
