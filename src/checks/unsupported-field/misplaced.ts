import { move } from "../../edit/move.ts";
import type { BlockRow } from "../../providers/kubernetes/schema.ts";
import { fieldOf } from "../../providers/kubernetes/schema.ts";
import { code } from "../../text/markdown.ts";
import type { Cursor } from "../../value/cursor.ts";
import type { Trap } from "../support/check.ts";
import { remedy } from "../support/remedy.ts";

/** A written block, what the schema allows in it, and the block around it. */
export interface Holder {
  readonly body: Cursor;
  readonly block: BlockRow;
  readonly outer?: Holder;
}

/** How many blocks up and down an argument may have strayed. */
const FURTHEST = 3;

interface Home {
  readonly body: Cursor;
  readonly steps: number;
  readonly isOneOfSeveral: boolean;
}

/** An argument or block that its own block lacks and one nearby has. */
export function misplaced(place: Cursor, holder: Holder, build: string): Trap | undefined {
  const [best, second] = homesFor(place, holder, build).sort((a, b) => a.steps - b.steps);
  if (!best || second?.steps === best.steps) return undefined;
  const [name, home] = [String(place.step), best.body.field(String(place.step))];
  const block = best.body.path.filter((step) => typeof step === "string").join(".");
  const isCertain = !second && !best.isOneOfSeveral && !home.hasKey;
  return {
    problem: "misplaced",
    place,
    title: "This belongs in another block",
    message: `This block has no ${code(name)}, so \`terraform validate\` fails. It belongs ${block ? `in ${code(block)}` : "at the top of the resource"}.`,
    fixes: isCertain ? remedy("move", "Move it there", move(place, home)) : [],
  };
}

function homesFor(place: Cursor, start: Holder, build: string): Home[] {
  const homes: Home[] = [];
  const search = (at: Holder, cameFrom: Holder | undefined, steps: number, isOneOfSeveral: boolean): void => {
    if (steps > FURTHEST) return;
    const field = fieldOf(at.block, String(place.step), build);
    if (field && !field.addedIn && !field.isRemoved && place.isBlock === (field.block !== undefined))
      homes.push({ body: at.body, steps, isOneOfSeveral });
    if (at.outer && at.outer !== cameFrom) search(at.outer, at, steps + 1, isOneOfSeveral);
    for (const inner of at.body.fields()) {
      const [block, items] = [fieldOf(at.block, String(inner.step), build)?.block, inner.items()];
      const isWayBack = items.some(({ value }) => value === cameFrom?.body.value);
      if (block && items[0] && inner.isBlock && !isWayBack)
        search({ body: items[0], block, outer: at }, at, steps + 1, isOneOfSeveral || items.length > 1);
    }
  };
  search(start, undefined, 0, false);
  return homes;
}
