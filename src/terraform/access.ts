import type { Span } from "../source/file.ts";
import { varying } from "../value/input.ts";
import { failure, isFailure, unknownResult } from "../value/unknown.ts";
import { asNumber, asString, assume, type Field, scalar, sortedFields, type Value } from "../value/value.ts";

/** `target[key]`, and `target.key`. */
export function member(target: Value, key: Value, at: Span): Value {
  return varying(memberOf(target, key, at), target.variesWith, key.variesWith);
}

function memberOf(target: Value, key: Value, at: Span): Value {
  if (isFailure(target)) return target;
  if (isFailure(key)) return key;
  if (target.kind === "scalar")
    return assume(failure(`${target.value === null ? "null" : "a plain value"} has no members`, at), target.assumed);
  if (target.kind === "unknown" || key.kind === "unknown") return unknownResult("index", [target, key], at);
  const name = asString(key) ?? "";
  const found = target.kind === "list" ? target.items[asNumber(key) ?? -1] : target.fields.get(name)?.value;
  if (found) return assume(found, target.assumed ?? key.assumed);
  if (target.kind === "map" && target.rest) return unknownResult("index", [target.rest, key], at);
  if (target.kind === "map" && target.style === "hcl-body") {
    return unknownResult("index", [target, key], at, `${name} is known only after apply`);
  }
  return assume(failure(`there is no member ${name}`, at), target.assumed ?? key.assumed);
}

export interface Element {
  readonly key: Value;
  readonly value: Value;
  readonly field?: Field;
}

/** A collection's keys and values, in Terraform's order. Undefined for anything else. */
export function elementsOf(collection: Value): Element[] | undefined {
  const { at, assumed, variesWith } = collection;
  if (collection.kind === "list") {
    return collection.items.map((item, index) => {
      const value = varying(assume(item, assumed), variesWith);
      return { key: collection.isSet ? value : varying(scalar(index, at), variesWith), value };
    });
  }
  if (collection.kind !== "map") return undefined;
  return sortedFields(collection).map(([key, field]) => ({
    key: varying(scalar(key, at), variesWith),
    value: varying(assume(field.value, assumed), variesWith),
    field,
  }));
}
