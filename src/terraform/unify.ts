import { sizeOf } from "../value/size.ts";
import { childrenOf, isNull, type List, type MapValue, type Scalar, type Value } from "../value/value.ts";

/** `mismatch`: Terraform certainly finds no common type. `unsure`: that rests on types that values do not show. */
export type Unified = readonly Value[] | "mismatch" | "unsure";

/** Shared parts are walked as often as they occur. */
const MOST_VALUES = 100_000;

/** The values, converted to the one type that Terraform gives the elements of a list, set or map. */
export function unify(values: readonly Value[]): Unified {
  return values.reduce((size, it) => size + sizeOf(it), 0) > MOST_VALUES ? "unsure" : unifyLevel(values);
}

/** For a value that Terraform converts to the type of others, of which only these are known. */
export function unifier(others: readonly Value[]): (value: Value) => Value {
  const hasString = others.some(isString);
  return (it) => (it.kind === "scalar" && hasString ? stringified(it) : maybeConverted(it));
}

export function maybeConverted(value: Value): Value {
  return value.kind === "list" || value.kind === "map" ? { ...value, converted: "maybe" } : value;
}

/** The collection with other values in the places of its own. */
export function withChildren<T extends List | MapValue>(source: T, children: readonly Value[]): T {
  if (source.kind === "list") return { ...source, items: children };
  const fields = Array.from(
    source.fields,
    ([key, field], index) => [key, { ...field, value: children[index] }] as const,
  );
  return { ...source, fields: new Map(fields) };
}

const isString = (value: Value): boolean => value.kind === "scalar" && typeof value.value === "string";

function stringified(value: Scalar): Scalar {
  return value.value === null || isString(value) ? value : { ...value, value: String(value.value) };
}

function unifyLevel(values: readonly Value[]): Unified {
  const telling = values.filter((it) => it.kind !== "unknown" && !isNull(it));
  const [first] = telling;
  if (!first || values.length === 1) return values;
  // A null or an unknown may have a type of its own, or none, and either changes what Terraform accepts.
  const isPartial = telling.length < values.length;
  if (telling.some(({ kind }) => kind !== first.kind)) return isPartial ? "unsure" : "mismatch";
  if (first.kind === "scalar") {
    if (telling.some(isString)) return values.map((it) => (it.kind === "scalar" ? stringified(it) : it));
    if (new Set(telling.map((it) => typeof (it as Scalar).value)).size === 1) return values;
    return isPartial ? "unsure" : "mismatch";
  }
  if (values.some(isNull)) return "unsure";
  const collections = telling as readonly (List | MapValue)[];
  const unified = unifyCollections(collections);
  if (typeof unified === "string") return isPartial || collections.some((it) => it.converted) ? "unsure" : unified;
  let next = 0;
  const all = values.map((it) => (it.kind === first.kind ? (unified[next++] as Value) : it));
  return isPartial ? all.map(maybeConverted) : all;
}

/** Tuples of one length and objects with the same keys stay what they are. Any others become lists or maps. */
function unifyCollections(collections: readonly (List | MapValue)[]): Unified {
  const sets = collections.filter((it) => it.kind === "list" && it.isSet).length;
  if (sets > 0) return sets === collections.length && holdOneType(collections) ? collections : "unsure";
  const isAlike = new Set(collections.map((it) => JSON.stringify(keysOf(it).sort()))).size === 1;
  const byKey = isAlike && !collections.some((it) => it.converted === true);
  const groups = new Map<string, Value[]>();
  const places = collections.map((collection) => {
    const children = childrenOf(collection);
    return keysOf(collection).map((own, index) => {
      const key = byKey ? own : "";
      const group = groups.get(key) ?? [];
      groups.set(key, group);
      return { key, index: group.push(children[index] as Value) - 1 };
    });
  });
  const results = new Map(Array.from(groups, ([key, group]) => [key, unifyLevel(group)]));
  const problems = [...results.values()].filter((it) => typeof it === "string");
  if (problems.length > 0) return problems.includes("unsure") ? "unsure" : "mismatch";
  const isOpen = collections.some((it) => it.converted === "maybe" || (it.kind === "map" && it.rest));
  return collections.map((collection, row) => {
    const children = (places[row] ?? []).map(({ key, index }) => results.get(key)?.[index] as Value);
    return { ...withChildren(collection, children), converted: isOpen ? "maybe" : !byKey };
  });
}

/** Converting the members of a set would change their order, and may merge some. */
function holdOneType(sets: readonly Value[]): boolean {
  const types = new Set(sets.flatMap(childrenOf).map((it) => (it.kind === "scalar" ? typeof it.value : "other")));
  return types.size <= 1 && !types.has("other");
}

function keysOf(collection: List | MapValue): string[] {
  return collection.kind === "list" ? collection.items.map((_, index) => String(index)) : [...collection.fields.keys()];
}
