import { failure, firstAssumption } from "../../value/unknown.ts";
import { asNumber, asString, assume, isNull, type Value } from "../../value/value.ts";
import { collectionTypeOf } from "../equality.ts";
import { type FunctionTable, Refused, type TerraformFunction } from "./arguments.ts";

/** Whether Terraform may accept a value. False only where it certainly does not. */
type Accepts = (value: Value) => boolean;

const string: Accepts = (value) => asString(value) !== undefined;
/** Terraform also reads infinities and binary exponents. */
export const mayBeNumber: Accepts = (value) =>
  asNumber(value) !== undefined || /^[+-]?(inf$|[\d.]+p)/i.test(asString(value) ?? "");
const sequence: Accepts = (value) => value.kind === "list";
const ordered: Accepts = (value) => sequence(value) && collectionTypeOf(value) !== "set";
const orNull =
  (accepts: Accepts): Accepts =>
  (value) =>
    isNull(value) || accepts(value);
const eachItem =
  (accepts: Accepts): Accepts =>
  (value) =>
    value.kind === "list" && value.items.every((item) => item.kind === "unknown" || accepts(item));

const TYPES = {
  any: (): boolean => true,
  notNull: (value: Value): boolean => !isNull(value),
  string,
  number: mayBeNumber,
  integer: (value: Value): boolean => mayBeNumber(value) && !((asNumber(value) ?? 0) % 1),
  /** A tuple, list or set. */
  sequence,
  /** A tuple or list. */
  ordered,
  orderedOrNull: orNull(ordered),
  map: (value: Value): boolean => value.kind === "map",
  strings: eachItem(string),
  stringsOrNulls: eachItem(orNull(string)),
  numbers: eachItem(mayBeNumber),
  booleans: eachItem(orNull((it) => it.kind === "scalar" && typeof it.value !== "number" && isBooleanText(it))),
  sized: (value: Value): boolean => value.kind !== "scalar" || typeof value.value === "string",
} satisfies Record<string, Accepts>;

function isBooleanText(value: Value): boolean {
  return /^(true|false|1|0)$/.test(asString(value) ?? "");
}

type TypeName = keyof typeof TYPES;

/** `?` marks a parameter that may be left out, and `*` one that takes all remaining arguments. */
type Parameter = TypeName | `${TypeName}?` | `${TypeName}*`;

/** Functions that fail, as Terraform's do, on arguments that do not fit their parameters or that they refuse. */
export function withParameters<Table extends FunctionTable>(
  table: Table,
  parameters: Readonly<Record<keyof Table, readonly Parameter[]>>,
): FunctionTable {
  return Object.fromEntries(
    Object.entries(table).map(([name, apply]) => [name, checked(name, parameters[name] ?? [], apply)]),
  );
}

function checked(name: string, parameters: readonly Parameter[], apply: TerraformFunction): TerraformFunction {
  const types = parameters.map((it) => TYPES[it.replace(/[?*]$/, "") as TypeName]);
  const fewest = parameters.filter((it) => !/[?*]$/.test(it)).length;
  const most = parameters.at(-1)?.endsWith("*") ? Number.POSITIVE_INFINITY : parameters.length;
  return (args, call) => {
    const fail = (what: string, causes: readonly Value[]): Value =>
      assume(failure(`${name}() is given ${what}`, call.at), causes.map(firstAssumption).find(Boolean));
    if (args.length < fewest || args.length > most) return fail("the wrong number of arguments", args);
    const wrong = args.find((it, index) => it.kind !== "unknown" && !(types[index] ?? types.at(-1))?.(it));
    if (wrong) return fail("a value of the wrong type", [wrong]);
    try {
      return apply(args, call);
    } catch (error) {
      if (error instanceof Refused) return fail(error.what, args);
      throw error;
    }
  };
}
