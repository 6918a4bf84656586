import { formOf } from "../objects/forms.ts";
import { keyOfObject, nameOf } from "../objects/identity.ts";
import type { KubeObject, Resource } from "../objects/object.ts";
import { isKind, isResource } from "../objects/object.ts";
import { api } from "../objects/view.ts";
import { textOf } from "../source/file.ts";
import type { Trigger } from "../terraform/triggers.ts";
import { compareValues } from "../value/compare.ts";
import { firstUnknown, unknown } from "../value/unknown.ts";
import type { Unknown } from "../value/value.ts";
import type { Cause, Change, Pair } from "./change.ts";
import { surest } from "./differences.ts";
import { replacements } from "./replacement.ts";

/** A Job with a shorter time to live is gone before the next pull request is applied. */
const EXPIRED_BELOW_SECONDS = 24 * 60 * 60;

const NEW_IN_EVERY_RUN = /\b((plan)?timestamp|uuid)\(/;

/** How the head's object comes to stand for the base's. */
export type Link = "same-address" | "handed-over" | "new-address";

/** The one answer to "is it replaced?". */
export function changeBetween(pair: Pair<KubeObject>, link: Link): Change {
  const common = { ...pair, isReaddressed: link !== "same-address" };
  const { base, head } = pair;
  if (!isResource(base) || !isResource(head)) return { ...common, fate: "updated" };
  if (hasExpired(base)) return { ...common, fate: "created", cause: { by: "time-to-live" } };
  const isNeverDeleted = formOf(base).deletion(base) === "none";
  if (link === "new-address" && !isNeverDeleted) return { ...common, fate: "replaced", cause: { by: "address" } };

  // An import reads the object anew, in whichever version the head names.
  const edits = replacements({ base, head }).filter(({ row }) => link === "same-address" || row.path !== "apiVersion");
  const [first, ...others] = edits.toSorted((a, b) => Number(a.doubt !== undefined) - Number(b.doubt !== undefined));
  const causes: { cause: Cause; doubt?: Unknown | undefined }[] = [
    ...(first ? [{ cause: { by: "edit", edits: [first, ...others] } as const, doubt: first.doubt }] : []),
    ...(NEW_IN_EVERY_RUN.test(nameOf(head).written ?? "") ? [{ cause: { by: "name" } as const }] : []),
    ...head.triggers.flatMap((trigger) => firing(trigger, base)),
  ];
  const { cause, doubt } = surest(causes) ?? {};
  if (!cause || (isNeverDeleted && keyOfObject(base) === keyOfObject(head))) return { ...common, fate: "updated" };
  if (isNeverDeleted) return { ...common, fate: "created", cause };
  return doubt ? { ...common, fate: "unknown", cause, doubt } : { ...common, fate: "replaced", cause };
}

/** For an object that the head no longer has. */
export function changeOfLeaving(base: KubeObject, isForgotten: boolean): Change {
  const isKept = isForgotten || formOf(base).deletion(base) === "none" || hasExpired(base);
  return { base, fate: isKept ? "forgotten" : "deleted" };
}

export function hasExpired(object: KubeObject): boolean {
  if (!isKind(object, "Job")) return false;
  const spec = api(object, api(object).get("spec"));
  const isHeld = spec.get("parallelism").number === 0 || spec.get("suspend").boolean === true;
  return !isHeld && (spec.get("ttlSecondsAfterFinished").number ?? Infinity) < EXPIRED_BELOW_SECONDS;
}

function firing(trigger: Trigger, base: Resource): { cause: Cause; doubt?: Unknown | undefined }[] {
  const { target, value, at, isExact } = trigger;
  // Creating the resource that is watched triggers nothing.
  if (!base.module.module.resources.has(target)) return [];
  const old = base.triggers.find((it) => textOf(it.at) === textOf(at));
  const comparison = old ? compareValues(old.value, value) : "unknown";
  // People feed a trigger from outside on purpose, so an unknown in it may differ from one run to the next.
  if (comparison === "same" && !firstUnknown(value)) return [];
  const isCertain = comparison === "different" && isExact;
  const doubt = isCertain ? undefined : unknown(target, `${target} may trigger its replacement`, at);
  return [{ cause: { by: "trigger", trigger }, doubt }];
}
