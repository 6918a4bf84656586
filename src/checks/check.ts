import type { Intent } from "../edit/intent.ts";
import type { KubeObject } from "../kubernetes/object.ts";
import type { Change } from "../kubernetes/pairing.ts";
import type { Root } from "../kubernetes/root.ts";
import type { Severity } from "../report.ts";
import type { Span } from "../source/file.ts";
import type { Cursor } from "../value/cursor.ts";
import type { Unknown } from "../value/value.ts";

export interface Check {
  readonly id: string;
  /** Unless a finding says otherwise. */
  readonly severity: Severity;
  readonly summary: string;
  /** Links to upstream sources. */
  readonly evidence: readonly string[];
  /** Its kinds of fix and the rows of its tables. Each must be shown on a real cluster by some fixture. */
  readonly proofs: readonly string[];
  /** It finds what `terraform validate` refuses, so blocks with no instances are inspected too. */
  readonly includesDormant?: boolean;
  /** Looks at one object. It runs on both sides of a change, and only what is new is reported. */
  inspect?(object: KubeObject, context: Context): Iterable<Outcome>;
  /** Looks at what becomes of a resource of the base. */
  compare?(change: Change, context: Context): Iterable<Outcome>;
}

export interface Context {
  /** `X.Y` */
  readonly kubernetes: string;
  /** When the review runs. */
  readonly now: Date;
  /** The side being inspected. In `compare` it is the head, which has no objects if its module is gone. */
  readonly root: Root;
  /** The base, when the head is looked at as part of a change. */
  readonly base: Root | undefined;
  /** Whether the change certainly adds the object. Never true in an audit. */
  isNew(object: KubeObject): boolean;
  /** What becomes of each resource of the base. Empty in an audit, and while the base is inspected. */
  readonly changes: readonly Change[];
}

export type Outcome = Trap | Blocked;

export interface Trap {
  /** Which of the rule's problems it is. With the place's label it makes the fingerprint, so it never changes. */
  readonly problem: string;
  readonly place: Cursor;
  /** By default the place's own text. */
  readonly at?: Span;
  /** Text elsewhere that has a part in it. If the change is there, that is where a comment can go. */
  readonly related?: readonly Span[];
  /** It is the reason why the object cannot be evaluated, so nothing else is listed as unknown about the object. */
  readonly explainsUnknowns?: boolean;
  /** By default the object inspected, or the head's of a change, or else the base's. */
  readonly object?: KubeObject;
  readonly severity?: Severity;
  /** Title and message are Markdown. Every piece of text from the repository goes through `code`. */
  readonly title: string;
  readonly message: string;
  /** By default the variable on whose default the place rests. */
  readonly assumed?: string | undefined;
  /** Alternatives, best first. Each is offered only if a second review with it applied comes out clean. */
  readonly fixes?: readonly Remedy[];
}

export interface Remedy {
  /** One of the rule's `proofs`. */
  readonly kind: string;
  readonly title: string;
  readonly intents: readonly Intent[];
  /** Added to the message when this is the fix that is offered. */
  readonly note?: string | undefined;
}

/** The one remedy, or none if one of its intents could not be formed. */
export function remedy(kind: string, title: string, intents: readonly (Intent | undefined)[], note?: string): Remedy[] {
  return intents.every((it) => it !== undefined) ? [{ kind, title, intents, note }] : [];
}

/** The rule could not decide, and the report must say so. */
export interface Blocked {
  readonly place: Cursor;
  readonly blockedBy: Unknown;
}

/** Says so if the place is unknown. */
export function blockedAt(place: Cursor, blockedBy: Unknown | undefined = place.unknown): Blocked[] {
  return blockedBy ? [{ place, blockedBy }] : [];
}
