import type { Span } from "../../source/file.ts";
import { type Text, toText } from "../../value/text.ts";
import { firstAssumption } from "../../value/unknown.ts";
import {
  asBoolean,
  asNumber,
  asString,
  assume,
  list,
  type MapValue,
  map,
  type Primitive,
  scalar,
  type Value,
} from "../../value/value.ts";
import type { Scope } from "../scope.ts";

export interface Call {
  readonly at: Span;
  readonly scope: Scope;
}

export type TerraformFunction = (args: readonly Value[], call: Call) => Value;
export type FunctionTable = Readonly<Record<string, TerraformFunction>>;

/** An argument is unknown, or is not of a kind that is handled. The call's result is then unknown. */
export class NotEvaluable {}

export function required<T>(value: T | undefined | false): T {
  if (value === undefined || value === false) throw new NotEvaluable();
  return value;
}

export const stringArgument = (value: Value | undefined): string => required(asString(value));
export const numberArgument = (value: Value | undefined): number => required(asNumber(value));

export function booleanArgument(value: Value | undefined): boolean {
  return required(asBoolean(value) !== undefined) && asBoolean(value) === true;
}

/** A string that may have holes. */
export function textArgument(value: Value | undefined): Text {
  return required(value && toText(value));
}

export function itemsArgument(value: Value | undefined): readonly Value[] {
  const { items, assumed } = required(value?.kind === "list" && value);
  return assumed ? items.map((item) => assume(item, assumed)) : items;
}

/** A map whose keys are all known. */
export function mapArgument(value: Value | undefined): MapValue {
  return required(value?.kind === "map" && !value.rest && value);
}

export type Plain = Primitive | readonly Plain[] | { readonly [key: string]: Plain };

export function fromPlain(plain: Plain, at: Span): Value {
  if (plain === null || typeof plain !== "object") return scalar(plain, at);
  if (Array.isArray(plain))
    return list(
      plain.map((item: Plain) => fromPlain(item, at)),
      at,
    );
  return map(
    Object.entries(plain).map(([key, item]) => [key, fromPlain(item, at)]),
    at,
  );
}

/** A function whose result is new, and so is written nowhere but at the call. */
export function computed(compute: (...args: readonly (Value | undefined)[]) => Plain): TerraformFunction {
  return (args, { at }) => assume(fromPlain(compute(...args), at), args.map(firstAssumption).find(Boolean));
}

export function onStrings(compute: (...args: string[]) => Plain): TerraformFunction {
  return computed((...args) => {
    required(args.length >= compute.length);
    return compute(...args.map(stringArgument));
  });
}
