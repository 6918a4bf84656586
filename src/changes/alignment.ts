import type { Cursor } from "../value/cursor.ts";
import { identifyingText } from "../value/cursor.ts";
import type { Unknown } from "../value/value.ts";

/** The blocks of base and head that share an index, which is how the provider carries values over. */
export interface Slot {
  readonly base: Cursor;
  readonly head: Cursor;
}

export interface Alignment {
  readonly slots: readonly Slot[];
  /** What keeps the remaining blocks from having a known index. */
  readonly doubt: Unknown | undefined;
}

function repeatedBy(block: Cursor | undefined): Unknown | undefined {
  return block?.map?.repeatedBy ?? block?.unknown;
}

/** Indexes agree for as long as both sides repeat their blocks by the same unknowns. */
export function alignByIndex(base: Cursor, head: Cursor): Alignment {
  const [before, after] = [base.items(), head.items()];
  const slots: Slot[] = [];
  for (const [index, current] of after.entries()) {
    const old = before[index];
    if (!old) break;
    const [was, is] = [repeatedBy(old), repeatedBy(current)];
    if (was?.text !== is?.text || old.unknown) return { slots, doubt: is ?? was };
    slots.push({ base: old, head: current });
  }
  return { slots, doubt: base.unknown ?? head.unknown };
}

/** Like `alignByIndex`, and goes on through the blocks that only one side has. */
export function alignWithSurplus(base: Cursor, head: Cursor): Alignment {
  const { slots, doubt } = alignByIndex(base, head);
  const length = doubt ? slots.length : Math.max(base.items().length, head.items().length);
  return { slots: Array.from({ length }, (_, index) => ({ base: base.item(index), head: head.item(index) })), doubt };
}

/** Whether the head block of a slot is certainly not the base's block, edited or renamed, but one that moved or is new. */
export function hasShifted({ base, head }: Slot, keyOf: (block: Cursor) => string | undefined = nameIn): boolean {
  const [was, is] = [keyOf(base), keyOf(head)];
  if (was === is) return false;
  const holds = (block: Cursor, key: string | undefined): boolean =>
    block.parent?.items().some((it) => keyOf(it) === key) ?? false;
  return holds(base, is) || holds(head, was);
}

function nameIn(block: Cursor): string | undefined {
  return identifyingText(block.field("name"));
}

/** A Service's port goes by its number and protocol. */
export function portKey(block: Cursor): string {
  return `${identifyingText(block.field("port"))}/${identifyingText(block.field("protocol")) ?? "TCP"}`;
}

/** Whether what the head block of a slot inherits was meant for another container, or for another port number. */
export function holdsAnother(slot: Slot): boolean {
  return hasShifted(slot) || portKey(slot.base) !== portKey(slot.head);
}
