import { signature } from "./unknown.ts";
import { asString, isNull, type Value } from "./value.ts";

export type Comparison = "same" | "different" | "unknown";

/** Compares as the provider does: `80` is `"80"`, and null is the same as absent. */
export function compareValues(a: Value | undefined, b: Value | undefined): Comparison {
  if (a && b && signature(a) === signature(b)) return "same";
  if (a?.kind === "unknown" || b?.kind === "unknown") return "unknown";
  if (isNothing(a) && isNothing(b)) return "same";
  if (mayRepeat(a) !== mayRepeat(b)) return "unknown";
  if (!a || !b) return "different";
  if (a.kind === "scalar" && b.kind === "scalar") return asString(a) === asString(b) ? "same" : "different";
  if (a.kind === "list" && b.kind === "list") {
    if (a.items.length === b.items.length) return overall(a.items.map((item, i) => compareValues(item, b.items[i])));
    return mayRepeat(a) ? "unknown" : "different";
  }
  if (a.kind !== "map" || b.kind !== "map") return "different";
  if (a.repeatedBy?.text !== b.repeatedBy?.text) return "unknown";
  const keys = [...new Set([...a.fields.keys(), ...b.fields.keys()])];
  const fields = keys.map((key) =>
    compareValues(a.fields.get(key)?.value ?? a.rest, b.fields.get(key)?.value ?? b.rest),
  );
  return overall([...fields, compareValues(a.rest, b.rest)]);
}

export function overall(parts: readonly Comparison[]): Comparison {
  if (parts.includes("different")) return "different";
  return parts.includes("unknown") ? "unknown" : "same";
}

function mayRepeat(value: Value | undefined): boolean {
  return value?.kind === "list" && value.items.some((item) => item.kind === "map" && item.repeatedBy);
}

function isNothing(value: Value | undefined): boolean {
  if (value?.kind === "list") return value.items.length === 0;
  return value === undefined || isNull(value);
}
