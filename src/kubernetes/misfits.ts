import { isAtLeast } from "../terraform/versions.ts";
import type { Cursor } from "../value/cursor.ts";
import { fitsSort } from "./fit.ts";
import type { Shape } from "./shapes.ts";

/** A place, what may stand there, and the way to it. */
export interface Shaped {
  readonly place: Cursor;
  readonly shape: Shape;
  readonly parent?: Shaped;
}

export interface Misfit {
  /** `stray` is no field of its holder. `other-release` is one, but not in this release. `sort` is of the wrong type. */
  readonly problem: "stray" | "other-release" | "sort";
  readonly place: Cursor;
  readonly holder: Shaped;
  /** Absent for a stray. */
  readonly shape?: Shape;
}

export interface Reading {
  readonly release: string;
  /** Text, numbers and booleans are turned into each other before they are sent. */
  readonly converts: boolean;
  /** Whether a key or value will be replaced before a cluster sees it. */
  isPlaceholder(text: string): boolean;
}

/** The places of a document that its kind does not have, or that hold another sort of value. */
export function misfitsIn(top: Shaped, { release, converts, isPlaceholder }: Reading): Misfit[] {
  const found: Misfit[] = [];
  const visit = (holder: Shaped): void => {
    const { fields, member, isOpen, sort } = holder.shape;
    if (holder.place.value?.kind === "list" && sort !== "list") return;
    for (const place of sort === "list" ? holder.place.items() : holder.place.fields()) {
      const shape = fields?.get(String(place.step)) ?? member;
      if (!shape) {
        if (fields && !isOpen && !isPlaceholder(String(place.step))) found.push({ problem: "stray", place, holder });
      } else if (!existsIn(shape, release)) found.push({ problem: "other-release", place, holder, shape });
      else if (place.value && !fitsSort(place.value, shape, converts)) {
        if (!isPlaceholder(place.string ?? "")) found.push({ problem: "sort", place, holder, shape });
      } else if (shape.member || shape.sort === "object") visit({ place, shape, parent: holder });
    }
  };
  visit(top);
  return found;
}

export function isInCollection({ holder }: Misfit): boolean {
  for (let at: Shaped | undefined = holder; at; at = at.parent) if (at.shape.member) return true;
  return false;
}

export function existsIn({ lackingUpTo, goneFrom }: Shape, release: string): boolean {
  return !(lackingUpTo && isAtLeast(lackingUpTo, release)) && !(goneFrom && isAtLeast(release, goneFrom));
}
