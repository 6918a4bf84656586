import { remove } from "../../edit/intent.ts";
import { isNothing, type WrittenBlock } from "../../objects/blocks.ts";
import { code } from "../../text/markdown.ts";
import type { Cursor } from "../../value/cursor.ts";
import { firstAssumption } from "../../value/unknown.ts";
import type { Trap } from "./check.ts";
import { remedy } from "./remedy.ts";

export function blockName({ path }: WrittenBlock): string {
  return code(path.split(".").at(-1) ?? "");
}

/** The blank block that a place is or lies in, and its list. The provider never sends it, so no server refuses it. */
export function blankAround(place: Cursor): Cursor[] {
  const block = place.lineage.find((it) => it.map?.style === "hcl-body")?.body;
  return block?.parent && block.fields().every(isNothing) ? [block, block.parent] : [];
}

/** The way out for a block that holds nothing. Deleting it must neither move others nor empty the one around it. */
export function blankBlockAdvice(block: WrittenBlock): Pick<Trap, "place" | "assumed" | "fixes"> & { way: string } {
  const { place } = block;
  const list = typeof place.step === "number" ? (place.parent ?? place) : place;
  const isWrittenEmpty = place.map?.fields.size === 0 && list.entries.every(({ form }) => form === "block");
  const leavesSomething = list.step !== "spec" && list.parent?.fields().some((it) => it.step !== list.step);
  const isOnly = isWrittenEmpty && list.entries.length === 1;
  return {
    place: list.items().length === 1 && list.entry?.form !== "dynamic" ? list : place,
    assumed: place.value && firstAssumption(place.value),
    way: isWrittenEmpty
      ? "Fill the block in, or delete it."
      : "Make it a `dynamic` block that is left out when there is nothing to put in it.",
    fixes:
      isOnly && leavesSomething ? remedy("delete-block", `Delete the empty ${blockName(block)}`, [remove(list)]) : [],
  };
}
