import { cached } from "../cached.ts";
import type { KubeObject, Resource } from "../objects/object.ts";
import { isResource } from "../objects/object.ts";
import type { Trigger } from "../terraform/triggers.ts";
import type { Unknown } from "../value/value.ts";
import type { Replacement } from "./replacement.ts";

/** One object before and after a change. */
export interface Pair<Subject extends KubeObject = Resource> {
  readonly base: Subject;
  readonly head: Subject;
}

/** Why an object does not simply stay, or may not. */
export type Cause =
  /** The certain edits come first. */
  | { readonly by: "edit"; readonly edits: readonly [Replacement, ...Replacement[]] }
  | { readonly by: "trigger"; readonly trigger: Trigger }
  /** A new address or type that no block hands the object over to. */
  | { readonly by: "address" }
  /** A name that is new in every run. */
  | { readonly by: "name" }
  | { readonly by: "time-to-live" };

interface Stays<Subject extends KubeObject> extends Pair<Subject> {
  /** The head has it under another address or type, and no `moved` block that works leads there. */
  readonly isReaddressed: boolean;
}

interface Leaves<Subject extends KubeObject> {
  readonly base: Subject;
  readonly head?: undefined;
  readonly isReaddressed?: undefined;
  readonly cause?: undefined;
  readonly doubt?: undefined;
}

/** What an apply does with an object that the base has. */
export type Change<Subject extends KubeObject = KubeObject> =
  | (Stays<Subject> & { readonly fate: "updated"; readonly cause?: undefined })
  /** `created` is for one that the cluster has lost by itself, or that is never deleted. */
  | (Stays<Subject> & { readonly fate: "replaced" | "created"; readonly cause: Cause })
  | (Stays<Subject> & { readonly fate: "unknown"; readonly cause: Cause; readonly doubt: Unknown })
  | (Leaves<Subject> & { readonly fate: "deleted" | "forgotten" | "unknown" });

const byHead = cached((changes: readonly Change[]) => new Map(changes.map((change) => [change.head, change])));

/** The change that leads to an object of the head. */
export function changeTo(object: KubeObject, changes: readonly Change[]): Change | undefined {
  return byHead(changes).get(object);
}

const byBase = cached((changes: readonly Change[]) => new Map(changes.map((change) => [change.base, change])));

/** What becomes of an object of the base. */
export function changeFrom(object: KubeObject, changes: readonly Change[]): Change | undefined {
  return byBase(changes).get(object);
}

/** The base's version of a resource of the head. */
export function baseOf(resource: Resource, changes: readonly Change[]): Resource | undefined {
  const base = changeTo(resource, changes)?.base;
  return base && isResource(base) ? base : undefined;
}
