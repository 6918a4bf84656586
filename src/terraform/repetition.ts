import { LIMITS, LimitError } from "../limits.ts";
import type { Span } from "../source/file.ts";
import type { Attribute } from "../syntax/hcl/ast.ts";
import type { Input } from "../value/input.ts";
import { varying } from "../value/input.ts";
import { inputIn, unknownResult } from "../value/unknown.ts";
import { asBoolean, asNumber, asString, list, map, scalar, type Unknown, type Value } from "../value/value.ts";
import { elementsOf } from "./access.ts";
import type { InstanceKey } from "./address.ts";
import { ANY_INSTANCE } from "./address.ts";
import { evaluate } from "./evaluate.ts";
import { iterator } from "./evaluate-body.ts";
import { anyElement } from "./evaluate-for.ts";
import type { Located } from "./module.ts";
import { argumentOf, type Declaration, lifecycleArgument, spanOf } from "./module.ts";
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
  /** `enabled` is OpenTofu's, in `lifecycle`. */
  readonly by: "count" | "for_each" | "enabled" | undefined;
  readonly argument?: Located<Attribute>;
  readonly instances: readonly Instance[];
  /** For looking at a block that has no instances, as `terraform validate` does. */
  readonly standIn: () => Scope;
  readonly assumed: string | undefined;
  /** The input that can change which instances there are. */
  readonly variesWith?: Input | undefined;
}

export function repetitionOf(declaration: Declaration, outer: Scope): Repetition {
  const by = (["count", "for_each"] as const).find((name) => argumentOf(declaration, name));
  const argument = by && argumentOf(declaration, by);
  if (!argument) return atMostOne(declaration, outer);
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
  const variesWith = value.kind === "list" ? inputIn(value) : value.variesWith;
  return { by, argument, instances, standIn: () => standInFor(value), assumed: value.assumed, variesWith };
}

function atMostOne(declaration: Declaration, scope: Scope): Repetition {
  const [argument, standIn] = [lifecycleArgument(declaration, "enabled"), (): Scope => scope];
  if (!argument) return { by: undefined, instances: [{ key: undefined, scope }], standIn, assumed: undefined };
  const value = evaluate(argument.node.value, { ...scope, file: argument.file });
  const isEnabled = asBoolean(value);
  const doubt = isEnabled === undefined && { repeatedBy: unknownResult("enabled", [value], spanOf(argument)) };
  const instances = isEnabled === false ? [] : [{ key: undefined, scope, ...doubt }];
  return { by: "enabled", argument, instances, standIn, assumed: value.assumed, variesWith: value.variesWith };
}

/** What a reference to the whole block gives: one value, a list for `count`, or a map for `for_each`. */
export function gather(repetition: Repetition, values: readonly Value[], declaration: Declaration): Value {
  return varying(gathered(repetition, values, spanOf(declaration[0])), repetition.variesWith);
}

function gathered({ by, instances }: Repetition, values: readonly Value[], at: Span): Value {
  const repeatedBy = instances.find((instance) => instance.repeatedBy)?.repeatedBy;
  if (by === "count") {
    // Nearly every unknown count is 0 or 1, and a reference to the first instance supposes that it exists.
    return repeatedBy
      ? { kind: "map", fields: map([["0", values[0] as Value]], at).fields, rest: repeatedBy, at }
      : list(values, at);
  }
  if (by !== "for_each") return values[0] ?? scalar(null, at);
  const keyed = instances.flatMap(({ key }, index): [string, Value][] =>
    key === undefined ? [] : [[String(key), values[index] as Value]],
  );
  return { ...map(keyed, at), rest: repeatedBy && unknownResult("instances", [repeatedBy, ...values.slice(-1)], at) };
}

export function keyOf({ key, repeatedBy }: Instance): InstanceKey {
  return repeatedBy ? ANY_INSTANCE : key;
}
