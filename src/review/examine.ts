import type { Blocked, Check, Context, Outcome, Trap } from "../checks/check.ts";
import type { KubeObject } from "../kubernetes/object.ts";
import { type Pairing, pairObjects } from "../kubernetes/pairing.ts";
import { siteOf } from "../kubernetes/positions.ts";
import { type Root, withoutKeys } from "../kubernetes/root.ts";
import { DEFAULT_KUBERNETES } from "../provider/releases.ts";
import type { Span } from "../source/file.ts";
import { signature } from "../value/unknown.ts";
import type { Value } from "../value/value.ts";
import { isIgnored } from "./ignores.ts";
import type { Review } from "./review.ts";
import { changesIfSwitchedOn, ifSwitchedOn } from "./switched-off.ts";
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
  readonly pairing: Pairing;
  /** What the change introduces. */
  readonly hits: readonly Hit[];
  /** In objects that the change affects. */
  readonly doubts: readonly Doubt[];
}

/** Runs every rule on one unit. */
export function examine(review: Review, sides: Sides): Examination {
  const { base, head } = sides;
  const pairing = pairObjects(base, head);
  const kubernetes = review.settings.kubernetesVersion ?? DEFAULT_KUBERNETES;
  const root: Root = head ?? { path: base?.path ?? "", objects: [], modules: [], problems: [], undecided: new Set() };
  const isNew = (object: KubeObject): boolean => review.base !== undefined && pairing.isNew(object);
  const context: Context = { kubernetes, root, base, isNew, changes: pairing.changes };
  const hits: Hit[] = [];
  const doubts: Doubt[] = [];

  const wasThere = ({ check, trap }: Hit, old: KubeObject): boolean => {
    const outcomes = inspect(check, old, {
      kubernetes,
      root: base as Root,
      base: undefined,
      isNew: () => false,
      changes: [],
    });
    return outcomes.some((it) => "problem" in it && isSameTrap(it, trap) && !isIgnored(hitOf(check, it, old)));
  };
  for (const object of root.objects) {
    const earlier = base ? pairing.earlier(object) : [];
    for (const check of review.checks) {
      for (const outcome of inspect(check, object, context)) {
        if ("problem" in outcome) {
          const hit = hitOf(check, outcome, object);
          if (!earlier.some((old) => wasThere(hit, old))) hits.push(hit);
        } else if (!earlier.some((old) => isUnchanged(old, object))) doubts.push({ ...outcome, check, object });
      }
    }
  }
  for (const change of pairing.changes) {
    const object = change.head ?? change.base;
    for (const check of review.checks) {
      for (const outcome of check.compare?.(change, context) ?? []) {
        if ("problem" in outcome) hits.push(hitOf(check, outcome, object));
        else if (!change.head || !isUnchanged(change.base, change.head)) doubts.push({ ...outcome, check, object });
      }
    }
  }
  for (const change of changesIfSwitchedOn(base, head)) {
    for (const check of review.checks) {
      for (const outcome of check.compare?.(change, context) ?? []) {
        const trap = "problem" in outcome && ifSwitchedOn(outcome, change);
        if (trap) hits.push(hitOf(check, trap, change.head ?? change.base));
      }
    }
  }
  const explained = new Set(hits.flatMap((it) => (it.trap.explainsUnknowns ? withoutKeys(it.object.address) : [])));
  const isOpen = ({ address }: KubeObject): boolean => explained.size === 0 || !explained.has(withoutKeys(address));
  return {
    ...sides,
    pairing: { ...pairing, unaccounted: pairing.unaccounted.filter(isOpen) },
    hits,
    doubts: doubts.filter(({ object }) => isOpen(object)),
  };
}

function inspect(check: Check, object: KubeObject, context: Context): Outcome[] {
  if (!check.inspect || (object.form !== "yaml" && object.dormant && !check.includesDormant)) return [];
  const outcomes = [...check.inspect(object, context)];
  return object.form !== "yaml" && object.dormant ? outcomes.filter((it) => "problem" in it) : outcomes;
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
