import type { Intent } from "../../edit/intent.ts";
import { Obstacle } from "../../edit/intent.ts";
import type { Resource } from "../../objects/object.ts";
import type { Cursor } from "../../value/cursor.ts";

/** One way to fix a trap, not yet known to be safe. */
export interface Remedy extends RemedyTerms {
  /** One of the rule's `proofs`. */
  readonly kind: string;
  readonly title: string;
  readonly intents: readonly Intent[];
  /** Why the rule could not say what to write. */
  readonly obstacle: Obstacle | undefined;
}

interface RemedyTerms {
  /** Added to the message when this is the fix that is offered. */
  readonly note?: string | undefined;
  /** What the new text rests on, beyond the places that it edits. */
  readonly premises?: readonly Premise[];
  /** The values of a Secret that reach the cluster differently afterwards. By default, those that it edits. */
  readonly secretValues?: readonly Cursor[];
  /** It fails unless the base has been applied, as an import does. */
  readonly needsLiveObject?: boolean;
}

/** Something that holds with the inputs at hand. The engine withholds the fix if other inputs could undo it. */
export type Premise =
  | { readonly keepsValue: Cursor }
  /** The map has these keys, whatever their values. */
  | { readonly keepsKeys: Cursor }
  | { readonly areEqual: readonly [Cursor, Cursor] }
  /** The other resource exists, or does not, wherever the fixed one exists. */
  | { readonly keepsPresence: Resource };

export function remedy(
  kind: string,
  title: string,
  steps: readonly (Intent | Obstacle)[],
  terms: RemedyTerms = {},
): Remedy[] {
  const obstacle = steps.find((it) => it instanceof Obstacle);
  return [{ kind, title, intents: obstacle ? [] : (steps as readonly Intent[]), obstacle, ...terms }];
}

export function keepValues(...places: readonly Cursor[]): Premise[] {
  return places.map((place) => ({ keepsValue: place }));
}
