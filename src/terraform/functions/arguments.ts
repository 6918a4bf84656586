import type { Span } from "../../source/file.ts";
import { sizeOf } from "../../value/size.ts";
import { type Text, toText } from "../../value/text.ts";
import { firstAssumption } from "../../value/unknown.ts";
import {
  asBoolean,
  asNumber,
  asString,
  assume,
  type List,
  list,
  type MapValue,
  map,
  type Primitive,
  scalar,
  type Value,
} from "../../value/value.ts";
import type { Scope } from "../scope.ts";
import { maybeConverted, unify } from "../unify.ts";

export interface Call {
  readonly at: Span;
  readonly scope: Scope;
}

export type TerraformFunction = (args: readonly Value[], call: Call) => Value;
export type FunctionTable = Readonly<Record<string, TerraformFunction>>;

/** An argument is unknown, or is not of a kind that is handled. The call's result is then unknown. */
export class NotEvaluable {}

/** Terraform certainly fails on these arguments. `what` follows "f() is given". */
export class Refused extends NotEvaluable {
  constructor(readonly what: string) {
    super();
  }
}

export function refuse(what: string): never {
  throw new Refused(what);
}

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

/** Values that Terraform converts to one type, as it does the elements of a list. */
export function ofOneType(values: readonly Value[], { scope }: Call): readonly Value[] {
  scope.run.spend(values.reduce((size, it) => size + sizeOf(it), 0) >> 4);
  const unified = unify(values);
  if (unified === "mismatch") refuse("elements that have no common type");
  return required(unified !== "unsure" && unified);
}

/** A list, where `list` gives a tuple. */
export function listOf(items: readonly Value[], at: Span): List {
  return { ...list(items, at), converted: true };
}

export type Plain = Primitive | readonly Plain[] | { readonly [key: string]: Plain };

/** Plain data does not say whether it is a list or a tuple, a map or an object. */
export function fromPlain(plain: Plain, at: Span): Value {
  if (plain === null || typeof plain !== "object") return scalar(plain, at);
  if (Array.isArray(plain))
    return maybeConverted(
      list(
        plain.map((item: Plain) => fromPlain(item, at)),
        at,
      ),
    );
  return maybeConverted(
    map(
      Object.entries(plain).map(([key, item]) => [key, fromPlain(item, at)]),
      at,
    ),
  );
}

/** A function whose result is new, and so is written nowhere but at the call. */
export function computed(compute: (...args: readonly (Value | undefined)[]) => Plain): TerraformFunction {
  return (args, { at }) => assume(fromPlain(compute(...args), at), args.map(firstAssumption).find(Boolean));
}

export function onStrings(compute: (...args: string[]) => Plain): TerraformFunction {
  return computed((...args) => compute(...args.map(stringArgument)));
}
