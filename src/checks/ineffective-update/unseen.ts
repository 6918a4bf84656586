import type { Pair } from "../../changes/change.ts";
import { editsAt } from "../../changes/differences.ts";
import { isUnset } from "../../changes/slots.ts";
import type { TypedResource } from "../../objects/object.ts";
import { type Cursor, stepInto } from "../../value/cursor.ts";
import { firstUnknown } from "../../value/unknown.ts";
import { leavesOf } from "../../value/value.ts";
import { fieldName } from "../support/change-wording.ts";
import type { Trap } from "../support/check.ts";
import { objectName } from "../support/wording.ts";

/** These are unknown in every plan. `plantimestamp` is not. */
const NEVER_PLANNED = /\b(timestamp|uuid|bcrypt)\(/;

/**
 * The provider takes a value that is unknown in the plan for empty. Where it was empty before, and nothing else in the
 * same top-level block changes, it sees no difference.
 */
export function unseenEdits(pair: Pair<TypedResource>): Trap[] {
  const { base, head } = pair;
  return head.body.fields().flatMap((block) => {
    const stamps = block.isBlock ? stampsIn(block) : [];
    if (!stamps[0]) return [];
    const before = base.body.field(String(block.step));
    const edits = editsAt(head, { base: before, head: block });
    const isStamp = ({ lineage }: Cursor): boolean =>
      lineage.some(({ label }) => stamps.some((it) => it.label === label));
    const wasEmpty = ({ path }: Cursor): boolean => isUnset(path.reduce(stepInto, base.body));
    const hasSameBlocks = ({ parent }: Cursor): boolean => parent?.path.reduce(stepInto, base.body).map !== undefined;
    const isUnseen = stamps.every((it) => wasEmpty(it) && hasSameBlocks(it)) && edits.every((it) => isStamp(it.head));
    return isUnseen && edits.length > 0 ? [trap(head, stamps[0])] : [];
  });
}

/** The arguments in a block that no plan knows. */
function stampsIn(block: Cursor): Cursor[] {
  if (!block.value || !firstUnknown(block.value)) return [];
  return block
    .items()
    .flatMap((body) => body.fields())
    .flatMap((it) => (it.isBlock ? stampsIn(it) : isNeverPlanned(it) ? [it] : []));
}

function isNeverPlanned({ value }: Cursor): boolean {
  const unknowns = value ? leavesOf(value).filter((it) => it.kind === "unknown") : [];
  return unknowns.some(({ reason }) => NEVER_PLANNED.test(reason));
}

function trap(object: TypedResource, place: Cursor): Trap {
  return {
    problem: "unseen",
    place,
    title: "The plan does not see this edit",
    message: `${fieldName(place)} gets a value that is known only at the apply, and the provider does not tell that from the empty one that it had. The plan says "No changes", and ${objectName(object)} stays as it is until something else in the block changes. From then on, every plan shows an update. Use a value that the plan knows and that changes when it should, such as a hash of the settings.`,
  };
}
