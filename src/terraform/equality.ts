import { digest } from "../value/unknown.ts";
import { asString, childrenOf, isNull, type List, type MapValue, type Value } from "../value/value.ts";

/** What `==` looks at in a known value. */
interface Outline {
  /** Its values and their types. */
  readonly exact: string;
  /** Its values, as far as no conversion changes them. */
  readonly loose: string;
  /** It holds a collection that Terraform may have converted. */
  readonly isOpen: boolean;
  /** It holds a null or an empty collection, whose type it does not show. */
  readonly hidesType: boolean;
}

/** Terraform compares types too, so a list never equals a tuple. Undefined where the types are not known. */
export function collectionsEqual(left: List | MapValue, right: List | MapValue): boolean | undefined {
  const [a, b] = [outlineOf(left), outlineOf(right)];
  const forms = [collectionTypeOf(left), collectionTypeOf(right)];
  if (a.loose !== b.loose || (!forms.includes(undefined) && forms[0] !== forms[1])) return false;
  if (a.isOpen || b.isOpen) return undefined;
  if (a.exact !== b.exact) return false;
  return a.hidesType ? undefined : true;
}

export type CollectionType = "tuple" | "list" | "set" | "object" | "map";

/** Undefined unless the value is a collection whose type is certain. */
export function collectionTypeOf(value: Value | undefined): CollectionType | undefined {
  if ((value?.kind !== "list" && value?.kind !== "map") || value.converted === "maybe") return undefined;
  if (value.kind === "list") return value.isSet ? "set" : value.converted ? "list" : "tuple";
  // A resource has the types of its provider's schema.
  if (value.style === "hcl-body") return undefined;
  return value.converted ? "map" : "object";
}

// Values share their parts, and outlining each part once keeps a comparison linear.
const outlines = new WeakMap<object, Map<CollectionType | undefined, Outline>>();

function outlineOf(value: Value): Outline {
  if (value.kind === "scalar" || value.kind === "unknown") {
    const exact = JSON.stringify(value.kind === "scalar" ? value.value : value.text);
    return { exact, loose: JSON.stringify(asString(value) ?? null), isOpen: false, hidesType: isNull(value) };
  }
  const members = value.kind === "list" ? value.items : value.fields;
  const byForm = outlines.get(members) ?? new Map<CollectionType | undefined, Outline>();
  const outline = byForm.get(collectionTypeOf(value)) ?? outlineMembers(value);
  outlines.set(members, byForm.set(collectionTypeOf(value), outline));
  return outline;
}

function outlineMembers(value: List | MapValue): Outline {
  const form = collectionTypeOf(value);
  const keys = value.kind === "map" ? [...value.fields.keys()] : [];
  const parts = childrenOf(value).map(outlineOf);
  const texts = (which: "exact" | "loose"): string[] =>
    parts.map((part, index) => JSON.stringify(keys[index] ?? "") + part[which]);
  const isOrdered = form === "list" || form === "tuple";
  return {
    exact: digest(`${form} ${isOrdered ? texts("exact") : texts("exact").sort()}`),
    loose: digest(`${value.kind} ${[...new Set(texts("loose"))].sort()}`),
    isOpen: form === undefined || parts.some((part) => part.isOpen),
    hidesType: parts.length === 0 ? value.converted === true : parts.some((part) => part.hidesType),
  };
}
