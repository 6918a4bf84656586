import type { Expression } from "../hcl/ast.ts";
import { constantOf } from "../hcl/query.ts";
import { firstUnknown, signature, unknownResult } from "../value/unknown.ts";
import {
  asBoolean,
  asNumber,
  asString,
  compareText,
  type Field,
  isNull,
  type List,
  type MapValue,
  type Primitive,
  scalar,
  type Value,
} from "../value/value.ts";

const PRIMITIVES = new Map<string, (value: Value) => Primitive | undefined>([
  ["string", asString],
  ["number", asNumber],
  ["bool", asBoolean],
]);

export function withoutRepeats(items: readonly Value[]): Value[] {
  const seen = new Set<string>();
  return items.filter((item) => !seen.has(signature(item)) && seen.add(signature(item)));
}

/** Among strings, Terraform turns numbers and booleans into strings too. */
export function unifier(values: readonly Value[]): (value: Value) => Value {
  const hasString = values.some((it) => it.kind === "scalar" && typeof it.value === "string");
  return (it) =>
    hasString && it.kind === "scalar" && it.value !== null && typeof it.value !== "string"
      ? { ...it, value: String(it.value) }
      : it;
}

export function toSet(source: List): Value {
  // Unknown strings may turn out equal, and have no place in the order.
  if (source.items.length > 1 && source.items.some((item) => item.kind === "unknown")) {
    return unknownResult("toset()", [source], source.at);
  }
  const items = withoutRepeats(source.items.map(unifier(source.items))).sort((a, b) => {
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
  const inner = type.kind === "call" ? type.args[0] : undefined;
  if (type.kind !== "call" || !inner) return value;
  if (value.kind === "list") {
    const typeAt = (index: number): Expression => (inner.kind === "tuple" && inner.items[index]) || inner;
    const items = value.items.map((item, index) => convert(item, typeAt(index), evaluate));
    return type.name === "set" ? toSet({ ...value, items }) : { ...value, items, isSet: false, converted: true };
  }
  if (value.kind !== "map") return value;
  if (inner.kind === "object" && type.name === "object") return convertObject(value, inner.items, evaluate);
  const fields = new Map<string, Field>();
  for (const [key, field] of value.fields) fields.set(key, { ...field, value: convert(field.value, inner, evaluate) });
  return { ...value, fields, converted: true };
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
  return { ...source, fields, rest: undefined };
}
