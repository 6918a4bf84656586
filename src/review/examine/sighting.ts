import type { Blocked, Check, Trap } from "../../checks/support/check.ts";
import type { KubeObject } from "../../objects/object.ts";
import type { Span } from "../../source/file.ts";

/** A trap in one object of one unit. */
export interface Sighting {
  readonly check: Check;
  readonly trap: Trap;
  readonly object: KubeObject;
  readonly at: Span;
  /** It comes from comparing base and head. */
  readonly isOfChange?: boolean;
  /** The base has it too, hidden by an ignore comment. It is news only if that comment is gone. */
  readonly wasIgnored?: boolean;
}

/** A rule could not decide about an object. */
export interface Doubt extends Blocked {
  readonly check: Check;
  readonly object: KubeObject;
}

/** A rule threw on an object. */
export interface Crash {
  readonly check: Check;
  readonly object: KubeObject;
  readonly error: string;
}

export type Result = Sighting | Doubt | Crash;

export const isSighting = (result: Result): result is Sighting => "trap" in result;
export const isDoubt = (result: Result): result is Doubt => "blockedBy" in result;
export const isCrash = (result: Result): result is Crash => "error" in result;

/** The variable on whose default the trap rests. */
export function assumptionOf({ trap }: Sighting): string | undefined {
  return "assumed" in trap ? trap.assumed : trap.place.assumed;
}
