import { alignByIndex, hasShifted, portKey, type Slot } from "../../changes/alignment.ts";
import type { Pair } from "../../changes/change.ts";
import { blocksAround, slotsAt } from "../../changes/slots.ts";
import { fillIn } from "../../edit/fill-in.ts";
import { ignoresChanges } from "../../objects/lifecycle.ts";
import type { TypedResource } from "../../objects/object.ts";
import { isUnset } from "../../objects/object.ts";
import { siteOf } from "../../objects/positions.ts";
import { providerSource } from "../../providers/kubernetes/evidence.ts";
import { proofOf, rowsFor } from "../../providers/kubernetes/row.ts";
import { compareValues } from "../../value/compare.ts";
import type { Cursor } from "../../value/cursor.ts";
import { type Blocked, blockedAt, type Check, type Outcome, type Trap } from "../support/check.ts";
import { whileItStays } from "../support/in-place.ts";
import { remedy } from "../support/remedy.ts";
import { shown } from "../support/wording.ts";
import { CARRIED_FIELDS, type Carried } from "./carried-fields.ts";

export const positionalCarryover: Check<TypedResource> = {
  id: "positional-carryover",
  severity: "warning",
  summary: "A port, container or subject that inherits a value from the block that had its position",
  forms: ["typed"],
  supersedes: ["silent-removal"],
  evidence: [
    providerSource("kubernetes/resource_kubernetes_service_v1.go"),
    providerSource("kubernetes/schema_rbac.go"),
  ],
  get proofs(): string[] {
    return ["own-value", ...CARRIED_FIELDS.map(proofOf)];
  },

  compare: (change) =>
    whileItStays(change, (pair) =>
      rowsFor(CARRIED_FIELDS, pair.head).flatMap((row) => [
        ...slotsAt(pair, row.path).flatMap((field) => inheritance(row, field, pair)),
        ...unknownOrder(row, pair),
      ]),
    ),
};

function inheritance(row: Carried, field: Slot, pair: Pair): Outcome[] {
  if (!isUnset(field.head) || ignoresChanges(pair.head, field.head)) return [];
  const blocks = blocksAround(field);
  const source = row.inherited(blocks, field, pair);
  if (!source) return [];
  const key = blocks.head.field(row.key);
  if (ignoresChanges(pair.head, key)) return [];
  // A number that moves into a variable may be the same number.
  const isShifted = row.key !== "port" || hasShifted(blocks) || hasShifted(blocks, portKey);
  const doubt = isShifted ? undefined : (key.unknown ?? blocks.base.field(row.key).unknown);
  return doubt ? blockedAt(field.head, doubt) : [trapOf(row, field, source, pair)];
}

function trapOf(row: Carried, field: Slot, source: Cursor, { head }: Pair): Trap {
  const { base: before, head: block } = blocksAround(field);
  const [key, name] = [block.field(row.key), String(field.head.step)];
  const own = row.own?.(block);
  const value = isUnset(source) ? `\`${name}\`` : `\`${name}\` (${shown(source)})`;
  const inherits = `The provider matches blocks by position, and fills in what one does not set. ${row.noun} ${shown(key)} takes the place of ${shown(before.field(row.key))} and gets its ${value}, which the plan does not show as a change.`;
  const way = own === undefined ? row.otherwise : `Set \`${name}\` in the block.`;
  return {
    problem: name,
    place: field.head,
    at: siteOf(head, key),
    assumed: key.assumed ?? source.assumed,
    ...(row.severity && { severity: row.severity }),
    title: `A ${row.noun.toLowerCase()} inherits the \`${name}\` of the one that was in its place`,
    message: [inherits, row.effect, way].filter(Boolean).join(" "),
    fixes:
      own === undefined
        ? []
        : remedy("own-value", `Set \`${name}\``, [fillIn(field.head, own)], { premises: row.premises?.(block) ?? [] }),
  };
}

/** The order is unknown, and some block of the head could inherit from some block of the base. */
function unknownOrder(row: Carried, pair: Pair): Blocked[] {
  const [listPath = "", name = ""] = row.path.split(".*.");
  return slotsAt(pair, listPath).flatMap((list) => {
    const { slots, doubt } = alignByIndex(list.base, list.head);
    if (!doubt || compareValues(list.base.value, list.head.value) === "same") return [];
    const [before = [], after = []] = [list.base, list.head].map((side) => side.items().slice(slots.length));
    const takers = after.filter((block) => isUnset(block.field(name)));
    const gives = (base: Cursor, head: Cursor): boolean =>
      row.inherited({ base, head }, { base: base.field(name), head: head.field(name) }, pair) !== undefined;
    return takers.some((head) => before.some((base) => gives(base, head))) ? blockedAt(list.head, doubt) : [];
  });
}
