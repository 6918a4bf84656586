import type { Slot } from "../../changes/alignment.ts";
import { code } from "../../text/markdown.ts";
import type { Cursor } from "../../value/cursor.ts";
import { shown } from "./wording.ts";

/** The last two names on the way to a place, such as `match_labels.tier`. */
export function fieldName(place: Cursor): string {
  const names = place.path.filter((step) => typeof step === "string" && !/^(spec|manifest)$/.test(step));
  // A nested `metadata` must not be taken for the object's own.
  return code(names.slice(names.at(-2) === "metadata" ? -3 : -2).join(".") || String(place.step));
}

/** Such as "Changing `service_name` from `db` to `main`". Never for a place that may hold a Secret's value. */
export function editPhrase({ base, head }: Slot): string {
  const isShown = (place: Cursor): boolean => place.value?.kind === "scalar" || place.value?.kind === "unknown";
  const name = fieldName(head);
  if (head.isAbsent) return `Removing ${name}`;
  if (!isShown(head)) return `${base.isAbsent ? "Adding" : "Changing"} ${name}`;
  if (base.isAbsent) return `Setting ${name} to ${shown(head)}`;
  return `Changing ${name} from ${shown(base)} to ${shown(head)}`;
}
