import type { Pair } from "../../changes/change.ts";
import { editsAt } from "../../changes/differences.ts";
import { ignoresChanges } from "../../objects/lifecycle.ts";
import type { TypedResource } from "../../objects/object.ts";
import { type Cursor, stepInto } from "../../value/cursor.ts";
import { firstUnknown } from "../../value/unknown.ts";
import { fieldName } from "../support/change-wording.ts";
import type { Trap } from "../support/check.ts";
import { objectName } from "../support/wording.ts";

/** These are unknown in every plan. `plantimestamp` is not. */
const NEVER_PLANNED = /\b(timestamp|uuid|bcrypt)\(/;

const WAY_OUT = "Use a value that the plan knows and that changes when it should, such as a hash of the settings.";

/** In a block, the provider takes a map with an unknown value for empty. If it was empty before, it sees no edit. */
export function unseenEdits({ base, head }: Pair<TypedResource>): Trap[] {
  const inBase = ({ path }: Cursor): Cursor => path.reduce(stepInto, base.body);
  const wasEmpty = (place: Cursor): boolean => {
    const { isAbsent, map, parent } = inBase(place);
    return parent?.map !== undefined && (isAbsent || (map?.fields.size === 0 && !map.rest));
  };
  return head.body.fields().flatMap((block) => {
    const stamp = block.isBlock ? stampedMapsIn(block).find(wasEmpty) : undefined;
    if (!stamp || ignoresChanges(head, stamp)) return [];
    const others = editsAt(head, { base: inBase(block), head: block }).filter(
      (it) => !it.head.lineage.some(({ label }) => label === stamp.label),
    );
    return [trap(head, stamp, others.length > 0)];
  });
}

function stampedMapsIn(block: Cursor): Cursor[] {
  if (!block.value || !firstUnknown(block.value)) return [];
  const isStamped = (map: Cursor): boolean => map.fields().some((it) => NEVER_PLANNED.test(it.unknown?.reason ?? ""));
  return block
    .items()
    .flatMap((body) => body.fields())
    .flatMap((it) => (it.isBlock ? stampedMapsIn(it) : isStamped(it) ? [it] : []));
}

function trap(object: TypedResource, place: Cursor, hasOtherEdits: boolean): Trap {
  const harm = hasOtherEdits
    ? `The apply of ${objectName(object)} fails with \`Provider produced inconsistent final plan\`.`
    : `The plan says "No changes", so ${objectName(object)} never gets it, and the apply of a later edit fails.`;
  return {
    problem: "unseen",
    place,
    ...(hasOtherEdits && { severity: "error" }),
    title: "The plan does not see this edit",
    message: `${fieldName(place)} gets a value that is known only at the apply, and the provider does not tell such a map from the empty one that it had. ${harm} ${WAY_OUT}`,
  };
}
