import { sizeOf } from "../../value/size.ts";
import { failure, firstUnknown, signature, unknownResult } from "../../value/unknown.ts";
import {
  assume,
  compareText,
  type Field,
  isNull,
  list,
  map,
  scalar,
  sortedFields,
  type Unknown,
  type Value,
} from "../../value/value.ts";
import { member } from "../access.ts";
import { equals } from "../operators.ts";
import { checkCount } from "../run.ts";
import { toSet, withoutRepeats } from "../types.ts";
import {
  booleanArgument,
  type Call,
  computed,
  type FunctionTable,
  itemsArgument,
  mapArgument,
  numberArgument,
  required,
  stringArgument,
  type TerraformFunction,
} from "./arguments.ts";

/** A function that picks and arranges items, which keep their origins. */
function arranged(arrange: (...args: readonly (Value | undefined)[]) => readonly Value[]): TerraformFunction {
  return (args, { at }) => assume(list(arrange(...args), at), args.find((argument) => argument.assumed)?.assumed);
}

function merge(args: readonly Value[], { at, scope }: Call): Value {
  const fields = new Map<string, Field>();
  let rest: Unknown | undefined;
  for (const argument of args.filter((it) => !isNull(it))) {
    const open = argument.kind === "unknown" ? argument : required(argument.kind === "map" && argument).rest;
    if (open) {
      // The keys so far are still there, but their values may have been overridden.
      scope.run.spend(fields.size);
      for (const [key, field] of fields) {
        fields.set(key, { ...field, value: unknownResult("merge()", [open, field.value], field.value.at) });
      }
      rest = unknownResult("merge()", rest ? [rest, open] : [open], at);
    }
    if (argument.kind !== "map") continue;
    scope.run.spend(argument.fields.size);
    for (const [key, field] of argument.fields)
      fields.set(key, { ...field, value: assume(field.value, argument.assumed) });
  }
  return assume(
    { kind: "map", fields, rest, at },
    fields.size === 0 ? args.find((it) => it.assumed)?.assumed : undefined,
  );
}

function lookup([target, key, fallback]: readonly Value[], { at }: Call): Value {
  const found = member(required(target?.kind === "map" && target), required(key), at);
  if (found.kind !== "unknown" || mapArgument(target).fields.has(stringArgument(key))) return found;
  return found.failed && fallback ? assume(fallback, found.assumed) : found;
}

function flatten(items: readonly Value[], into: Value[]): Value[] {
  for (const item of items) {
    if (item.kind === "list") flatten(itemsArgument(item), into);
    else checkCount(into.push(required(item.kind !== "unknown" && item)));
  }
  return into;
}

function firstWhere(args: readonly Value[], test: (value: Value) => boolean, { at }: Call): Value {
  const index = args.findIndex((value) => test(required(value.kind !== "unknown" && value)));
  const passedOver = args.slice(0, index).find((value) => value.assumed)?.assumed;
  return assume(args[index] ?? failure("every argument is empty", at), passedOver);
}

function isBlank(value: Value): boolean {
  return value.kind === "scalar" && (value.value === null || value.value === "");
}

function knownItems(value: Value | undefined): readonly Value[] {
  required(value && !firstUnknown(value));
  return itemsArgument(value);
}

function setOperation(keep: (inOthers: readonly boolean[]) => boolean): TerraformFunction {
  return ([first, ...rest], { at }) => {
    const others = rest.map((other) => new Set(knownItems(other).map(signature)));
    const items = knownItems(first).filter((item) => keep(others.map((other) => other.has(signature(item)))));
    return toSet(list(items, at));
  };
}

function concatenated(lists: readonly (Value | undefined)[]): Value[] {
  checkCount(lists.reduce((sum, it) => sum + (it?.kind === "list" ? it.items.length : 0), 0));
  return lists.flatMap((it) => itemsArgument(it));
}

function range(...args: readonly (Value | undefined)[]): number[] {
  const numbers = args.map(numberArgument);
  const [start = 0, limit = 0, step = limit < start ? -1 : 1] = numbers.length === 1 ? [0, ...numbers] : numbers;
  const length = Math.max(0, Math.ceil((limit - start) / step));
  // Terraform refuses longer ranges.
  required(length <= 1024);
  return Array.from({ length }, (_, index) => start + index * step);
}

export const collectionFunctions: FunctionTable = {
  alltrue: computed((items) => itemsArgument(items).every((item) => !isNull(item) && booleanArgument(item))),
  anytrue: computed((items) => itemsArgument(items).some((item) => !isNull(item) && booleanArgument(item))),
  chunklist: ([items, size], { at }) => {
    const [all, length] = [itemsArgument(items), numberArgument(size)];
    required(length >= 1);
    const chunk = (_: unknown, index: number): Value => list(all.slice(index * length, (index + 1) * length), at);
    return list(Array.from({ length: Math.ceil(all.length / length) }, chunk), at);
  },
  coalesce: (args, call) => firstWhere(args, (value) => !isBlank(value), call),
  coalescelist: (args, call) => firstWhere(args, (value) => !isNull(value) && itemsArgument(value).length > 0, call),
  compact: arranged((items) => knownItems(items).filter((item) => !isBlank(item))),
  concat: arranged((...lists) => concatenated(lists)),
  contains: computed((items, wanted) => {
    const matches = itemsArgument(items).map((item) => equals(item, required(wanted)));
    return matches.includes(true) || !required(!matches.includes(undefined));
  }),
  distinct: arranged((items) => withoutRepeats(knownItems(items))),
  element: ([items, index]) => {
    const all = itemsArgument(items);
    return assume(required(all.at(numberArgument(index) % all.length)), index?.assumed);
  },
  flatten: (args, call) => {
    call.scope.run.spend(sizeOf(required(args[0])) >> 4);
    return arranged((items) => flatten(itemsArgument(items), []))(args, call);
  },
  index: computed((items, wanted) => {
    const index = knownItems(items).findIndex((item) => equals(item, required(wanted)));
    return required(index >= 0 && index);
  }),
  keys: computed((target) => [...mapArgument(target).fields.keys()].sort(compareText)),
  length: ([value], { at }) => {
    const text = value?.kind === "scalar" && [...stringArgument(value)];
    const length = value?.kind === "map" ? mapArgument(value).fields.size : (text || itemsArgument(value)).length;
    return assume(scalar(length, at), value?.assumed);
  },
  lookup,
  merge,
  one: ([items], { at }) => {
    const all = itemsArgument(items);
    return all.length > 1
      ? failure("one() is given several items", at)
      : (all[0] ?? assume(scalar(null, at), items?.assumed));
  },
  range: computed(range),
  reverse: arranged((items) => itemsArgument(items).toReversed()),
  setintersection: setOperation((inOthers) => inOthers.every(Boolean)),
  setproduct: (args, { at }) => {
    const factors = args.map(itemsArgument);
    checkCount(factors.reduce((count, factor) => count * Math.max(1, factor.length), factors.length));
    const rows = factors.reduce<Value[][]>(
      (sofar, factor) => sofar.flatMap((row) => factor.map((it) => [...row, it])),
      [[]],
    );
    return list(
      rows.map((row) => list(row, at)),
      at,
    );
  },
  setsubtract: setOperation((inOthers) => !inOthers.some(Boolean)),
  setunion: (args, { at }) => toSet(list(concatenated(args), at)),
  slice: arranged((items, start, end) => {
    required(numberArgument(start) >= 0 && numberArgument(end) <= itemsArgument(items).length);
    return itemsArgument(items).slice(numberArgument(start), numberArgument(end));
  }),
  sort: computed((items) => itemsArgument(items).map(stringArgument).sort(compareText)),
  values: arranged((target) =>
    sortedFields(mapArgument(target)).map(([, field]) => assume(field.value, target?.assumed)),
  ),
  zipmap: ([keys, values], { at }) => {
    const all = itemsArgument(values);
    return map(
      itemsArgument(keys).map((key, index) => [stringArgument(key), required(all[index])]),
      at,
    );
  },
};
