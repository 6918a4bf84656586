import { forcesNew } from "../../changes/replacement.ts";
import { fillIn } from "../../edit/fill-in.ts";
import { Code, NewBlock, type NewValue } from "../../edit/intent.ts";
import { gapLeftBy, outermostDeleted } from "../../objects/positions.ts";
import { code } from "../../text/markdown.ts";
import type { Cursor } from "../../value/cursor.ts";
import type { Trap } from "../support/check.ts";
import { remedy } from "../support/remedy.ts";
import type { Deletion, Kept } from "./kept.ts";

export function resetOf({ reset }: Kept, deletion: Deletion): NewValue | undefined {
  return typeof reset === "function" ? reset(deletion) : reset;
}

/** Whether all that is written at a place is what the reset would write. */
export function isAlready(place: Cursor, reset: NewValue | undefined): boolean {
  if (place.isAbsent) return true;
  const blocks: readonly NewValue[] = reset instanceof NewBlock ? [reset] : Array.isArray(reset) ? reset : [];
  if (blocks.length === 0) return typeof reset !== "object" && place.string === String(reset);
  const holds = (item: Cursor, block: NewValue): boolean =>
    block instanceof NewBlock && item.fields().every((it) => isAlready(it, block.fields[String(it.step)]));
  const items = place.items();
  return items.length === blocks.length && items.every((item) => blocks.some((block) => holds(item, block)));
}

export function wayOut(row: Kept, deletion: Deletion): Pick<Trap, "message" | "fixes"> {
  const { base, head, pair } = deletion;
  const reset = resetOf(row, deletion);
  if (reset === undefined) return { message: row.otherwise ?? "Write the value that it should have." };
  const text = reset instanceof Code ? reset.text : JSON.stringify(reset);
  const writing = reset instanceof NewBlock ? "Writing the defaults out" : code(`${head.step} = ${text}`);
  if (forcesNew(pair.head, row.path)) {
    const again = pair.head.kind === "Job" ? ", which then runs again" : "";
    return { message: `${writing} resets it, but only by replacing the ${pair.head.kind}${again}.` };
  }
  const placement = { after: gapLeftBy(...outermostDeleted(base, head)) };
  return {
    message: `${writing} resets it.`,
    fixes: remedy("reset", `Reset \`${head.step}\``, [fillIn(head, reset, placement)], {
      premises: row.premises?.(deletion) ?? [],
    }),
  };
}
