import { LIMITS, LimitError } from "../limits.ts";
import { digest, unknownResult } from "../value/unknown.ts";
import { asNumber, asString, list, map, scalar, type Unknown, type Value } from "../value/value.ts";
import { elementsOf } from "./access.ts";
import { evaluate } from "./evaluate.ts";
import { iterator } from "./evaluate-body.ts";
import { anyElement } from "./evaluate-for.ts";
import { argumentOf, type Declaration, spanOf } from "./module.ts";
import { bind, type Scope } from "./scope.ts";

/** One instance of a resource or module call. */
export interface Instance {
  /** Undefined without `count` and `for_each`, and for one that stands in for others. */
  readonly key: string | number | undefined;
  readonly scope: Scope;
  /** It stands in for all the instances that this unknown decides, of which there may be none. */
  readonly repeatedBy?: Unknown;
}

export interface Repetition {
  readonly by: "count" | "for_each" | undefined;
  readonly instances: readonly Instance[];
  /** For looking at a block that has no instances, as `terraform validate` does. */
  readonly standIn: () => Scope;
  readonly assumed: string | undefined;
}

export function repetitionOf(declaration: Declaration, outer: Scope): Repetition {
  const by = (["count", "for_each"] as const).find((name) => argumentOf(declaration, name));
  const argument = by && argumentOf(declaration, by);
  if (!argument) return { by, instances: [{ key: undefined, scope: outer }], standIn: () => outer, assumed: undefined };
  const at = spanOf(argument);
  const value = evaluate(argument.node.value, { ...outer, file: argument.file });
  const counted = (index: Value): Scope => bind(outer, "count", map([["index", index]], at));
  const standInFor = (source: Value): Scope =>
    by === "count"
      ? counted(unknownResult("count.index", [source], at))
      : bind(outer, "each", iterator(anyElement(source, at)));

  const count = by === "count" ? asNumber(value) : undefined;
  const elements = by === "for_each" ? elementsOf(value) : undefined;
  if ((count ?? elements?.length ?? 0) > LIMITS.resourceInstances) {
    throw new LimitError(`${by} gives more than ${LIMITS.resourceInstances} instances`);
  }
  const keyed = elements?.every(({ key }) => asString(key) !== undefined) ? elements : undefined;
  const instances: Instance[] = keyed
    ? keyed.map((element) => ({ key: asString(element.key), scope: bind(outer, "each", iterator(element)) }))
    : Array.from({ length: count ?? 0 }, (_, key) => ({ key, scope: counted(scalar(key, at)) }));
  const undecided = count === undefined && !keyed ? value : value.kind === "map" && value.rest;
  if (undecided)
    instances.push({ key: undefined, scope: standInFor(undecided), repeatedBy: unknownResult(by, [undecided], at) });
  return { by, instances, standIn: () => standInFor(value), assumed: value.assumed };
}

/** What a reference to the whole block gives: one value, a list for `count`, or a map for `for_each`. */
export function gather({ by, instances }: Repetition, values: readonly Value[], declaration: Declaration): Value {
  const at = spanOf(declaration[0]);
  const repeatedBy = instances.find((instance) => instance.repeatedBy)?.repeatedBy;
  if (by === "count") {
    // Nearly every unknown count is 0 or 1, and a reference to the first instance supposes that it exists.
    return repeatedBy
      ? { kind: "map", fields: map([["0", values[0] as Value]], at).fields, rest: repeatedBy, at }
      : list(values, at);
  }
  if (by === undefined) return values[0] as Value;
  const keyed = instances.flatMap(({ key }, index): [string, Value][] =>
    key === undefined ? [] : [[String(key), values[index] as Value]],
  );
  return { ...map(keyed, at), rest: repeatedBy && unknownResult("instances", [repeatedBy, ...values.slice(-1)], at) };
}

export function keySuffix({ key, repeatedBy }: Pick<Instance, "key" | "repeatedBy">): string {
  if (repeatedBy) return "[*]";
  // `toset(split(…))` makes whole YAML documents the keys, and one may be a Secret.
  if (typeof key === "string" && key.includes("\n")) return `["(text ${digest(key).slice(0, 12)})"]`;
  return key === undefined ? "" : `[${JSON.stringify(key)}]`;
}
