import type { Span } from "../source/file.ts";
import type { ExpressionOf, Loop } from "../syntax/hcl/ast.ts";
import type { Input } from "../value/input.ts";
import { outermost, varying } from "../value/input.ts";
import { failure, isFailure, unknownResult } from "../value/unknown.ts";
import { asBoolean, asString, assume, type Field, list, map, type Value } from "../value/value.ts";
import { type Element, elementsOf } from "./access.ts";
import { evaluate } from "./evaluate.ts";
import { bind, type Scope } from "./scope.ts";

interface Turn {
  readonly key: Value | undefined;
  readonly value: Value;
  readonly filter: Value | undefined;
  readonly source: Element;
}

export function bindElement(scope: Scope, loop: Loop, { key, value }: Element): Scope {
  return bind(bind(scope, loop.keyName, key), loop.valueName, value);
}

/** Stands for every element of a collection that is not known. */
export function anyElement(collection: Value, at: Span): Element {
  return { key: unknownResult("key", [collection], at), value: unknownResult("value", [collection], at) };
}

export function evaluateFor(expression: ExpressionOf<"for">, scope: Scope): Value {
  const collection = evaluate(expression.collection, scope);
  const inputs = [collection.variesWith];
  return varying(loopOver(collection, expression, scope, inputs), outermost(inputs));
}

/** Adds to `inputs` those of the keys and filters, which decide what the result holds. */
function loopOver(
  collection: Value,
  expression: ExpressionOf<"for">,
  scope: Scope,
  inputs: (Input | undefined)[],
): Value {
  const at = scope.file.span(expression);
  if (isFailure(collection)) return collection;
  if (collection.kind === "scalar") return failure("for needs a collection", at);
  const turn = (source: Element): Turn[] => {
    const inner = bindElement(scope, expression, source);
    const filter = expression.filter && evaluate(expression.filter, inner);
    inputs.push(filter?.variesWith);
    if (asBoolean(filter) === false) return [];
    // A filter that is not known may be there to keep this very element from the decoder.
    const guarded = (it: Value): Value =>
      filter?.kind === "unknown" && it.kind === "unknown" && it.fault ? { ...it, fault: undefined } : it;
    const key = expression.key && guarded(evaluate(expression.key, inner));
    inputs.push(key?.variesWith);
    return [{ key, value: guarded(evaluate(expression.value, inner)), filter, source }];
  };
  const unknownPart = collection.kind === "unknown" ? collection : collection.kind === "map" && collection.rest;
  const turns = (elementsOf(collection) ?? []).flatMap(turn);
  const doubtful = new Set([...turns.filter(isDoubtful), ...(unknownPart ? turn(anyElement(unknownPart, at)) : [])]);
  const certain = turns.filter((it) => !doubtful.has(it));
  const known = expression.key
    ? collect(certain, expression.grouped, at)
    : list(
        certain.map((it) => it.value),
        at,
      );
  if (doubtful.size === 0) return assume(known, certain.length === 0 ? collection.assumed : undefined);

  const parts = [...doubtful].flatMap(({ filter, key, value }) =>
    [filter, key, value].filter((it) => it !== undefined),
  );
  const failed = parts.find(isFailure);
  const causes = unknownPart ? [unknownPart, ...parts] : parts;
  if (known.kind === "map" && !expression.grouped && certain.length > 0) {
    return { ...known, rest: unknownResult("for", causes, at) };
  }
  return unknownResult("for", [...causes, known], at, failed?.reason);
}

function isDoubtful({ key, filter }: Turn): boolean {
  return (
    (key !== undefined && asString(key) === undefined) || (filter !== undefined && asBoolean(filter) === undefined)
  );
}

function collect(turns: readonly Turn[], grouped: boolean, at: Span): Value {
  if (grouped) {
    const groups = new Map<string, Value[]>();
    for (const { key, value } of turns) {
      const group = groups.get(asString(key) as string) ?? [];
      group.push(value);
      groups.set(asString(key) as string, group);
    }
    return map(
      Array.from(groups, ([key, items]) => [key, list(items, at)]),
      at,
    );
  }
  const fields = new Map<string, Field>();
  for (const { key, value, source } of turns) {
    const name = asString(key) as string;
    if (fields.has(name)) return failure("a for expression gives one key twice", at);
    // A field that is only passed through is still written where it was.
    const passedThrough = value === source.value && name === asString(source.key);
    fields.set(name, { value, entries: (passedThrough && source.field?.entries) || [] });
  }
  return { kind: "map", fields, at };
}
