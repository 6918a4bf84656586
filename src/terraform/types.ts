import type { Expression } from "../syntax/hcl/ast.ts";
import { constantOf } from "../syntax/hcl/query.ts";
import { firstUnknown, signature, unknownResult } from "../value/unknown.ts";
import {
  asBoolean,
  asNumber,
  asString,
  childrenOf,
  compareText,
  type Field,
  isNull,
  type List,
  type MapValue,
  type Primitive,
  scalar,
  type Value,
} from "../value/value.ts";
import { unify, withChildren } from "./unify.ts";

const PRIMITIVES = new Map<string, (value: Value) => Primitive | undefined>([
  ["string", asString],
  ["number", asNumber],
  ["bool", asBoolean],
]);

export function withoutRepeats(items: readonly Value[]): Value[] {
  const seen = new Set<string>();
  return items.filter((item) => !seen.has(signature(item)) && seen.add(signature(item)));
}

/** From items that already have one type. */
export function toSet(source: List): Value {
  // Unknown strings may turn out equal, and have no place in the order.
  if (source.items.length > 1 && source.items.some((item) => item.kind === "unknown")) {
    return unknownResult("toset()", [source], source.at);
  }
  const items = withoutRepeats(source.items).sort((a, b) => {
    if (isNull(a) || isNull(b)) return isNull(a) ? 1 : -1;
    const numbers = [a, b].every((item) => item.kind === "scalar" && typeof item.value === "number");
    return numbers ? Number(asNumber(a)) - Number(asNumber(b)) : compareText(orderKey(a), orderKey(b));
  });
  return { ...source, items, isSet: true, converted: true };
}

/** Terraform orders a set of objects by their attributes' values, taken in the order of their names. */
function orderKey(value: Value): string {
  if (value.kind !== "map" || firstUnknown(value)) return asString(value) ?? "";
  const names = [...value.fields.keys()].sort(compareText);
  return names.map((name) => JSON.stringify(asString(value.fields.get(name)?.value))).join(";");
}

/** Converts a variable's value to its declared type, filling in the defaults of `optional()`. */
export function convert(value: Value, type: Expression, evaluate: (expression: Expression) => Value): Value {
  if (value.kind === "unknown" || isNull(value)) return value;
  if (type.kind === "variable" && value.kind === "scalar") {
    const converted = PRIMITIVES.get(type.name)?.(value) ?? value.value;
    return converted === value.value ? value : { ...value, value: converted };
  }
  if (value.kind === "scalar") return value;
  const name = type.kind === "call" || type.kind === "variable" ? type.name : constantOf(type);
  const inner = type.kind === "call" ? type.args[0] : undefined;
  if (value.kind === "map" && name === "object" && inner?.kind === "object") {
    return convertObject(value, inner.items, evaluate);
  }
  if (value.kind === "list" && name === "tuple" && inner?.kind === "tuple") {
    const items = value.items.map((item, index) => convert(item, inner.items[index] ?? inner, evaluate));
    return { ...value, items, isSet: false, converted: false };
  }
  if (name !== "list" && name !== "set" && name !== "map") return value;
  const children = childrenOf(value).map((child) => (inner ? convert(child, inner, evaluate) : child));
  // A bare `list` or `map` has elements of type `any`, for which Terraform finds one type.
  const unified = !inner || hasAny(inner) ? unify(children) : children;
  const isSure = typeof unified !== "string";
  const result = { ...withChildren(value, isSure ? unified : children), converted: isSure || ("maybe" as const) };
  if (result.kind === "map") return result;
  return name === "set" ? toSet(result) : { ...result, isSet: false };
}

function hasAny(type: Expression): boolean {
  if (type.kind === "call") return type.args.slice(0, 1).some(hasAny);
  if (type.kind === "tuple") return type.items.some(hasAny);
  if (type.kind === "object") return type.items.some(({ value }) => hasAny(value));
  return type.kind === "variable" && type.name === "any";
}

function convertObject(
  source: MapValue,
  attributes: readonly { readonly key: Expression; readonly value: Expression }[],
  evaluate: (expression: Expression) => Value,
): Value {
  const fields = new Map<string, Field>();
  for (const { key, value: declared } of attributes) {
    const name = String(constantOf(key));
    const [type = declared, fallback] = declared.kind === "call" && declared.name === "optional" ? declared.args : [];
    const field = source.fields.get(name);
    let value = field?.value ?? (source.rest ? unknownResult(name, [source.rest], source.at) : scalar(null, source.at));
    if (isNull(value) && fallback) value = evaluate(fallback);
    fields.set(name, { value: convert(value, type, evaluate), entries: field?.entries ?? [] });
  }
  return { ...source, fields, rest: undefined, converted: false };
}
