import { sizeOf } from "../../value/size.ts";
import { failure, firstUnknown, signature, unknownResult } from "../../value/unknown.ts";
import {
  assume,
  compareText,
  type Field,
  isNull,
  type List,
  list,
  map,
  scalar,
  sortedFields,
  type Unknown,
  type Value,
} from "../../value/value.ts";
import { member } from "../access.ts";
import { collectionTypeOf } from "../equality.ts";
import { equals } from "../operators.ts";
import { checkCount } from "../run.ts";
import { toSet, withoutRepeats } from "../types.ts";
import { maybeConverted, unifier, unify } from "../unify.ts";
import {
  booleanArgument,
  type Call,
  computed,
  type FunctionTable,
  itemsArgument,
  listOf,
  mapArgument,
  numberArgument,
  ofOneType,
  type Plain,
  refuse,
  required,
  stringArgument,
  type TerraformFunction,
} from "./arguments.ts";
import { withParameters } from "./parameters.ts";

type Converted = NonNullable<List["converted"]>;

/** A function that picks and arranges items, which keep their origins. `converted` tells a list from a tuple. */
function arranged(
  converted: (args: readonly Value[]) => Converted,
  arrange: (args: readonly Value[], call: Call) => readonly Value[],
): TerraformFunction {
  return (args, call) => {
    const result = { ...list(arrange(args, call), call.at), converted: converted(args) };
    return assume(result, args.find((argument) => argument.assumed)?.assumed);
  };
}

const aList = (): Converted => true;
const aTuple = (): Converted => false;

/** A list or map from a list, set or map, and a tuple or object from one of those. */
function likeFirst([source]: readonly (Value | undefined)[]): Converted {
  const form = collectionTypeOf(source);
  return form === undefined ? "maybe" : form !== "tuple" && form !== "object";
}

/** Lists give a list, and maps a map, only if their types agree. One tuple or object among them rules that out. */
function combined(args: readonly Value[]): Converted {
  return args.length === 0 || args.some((it) => likeFirst([it]) === false) ? false : "maybe";
}

function merge(args: readonly Value[], { at, scope }: Call): Value {
  const fields = new Map<string, Field>();
  let rest: Unknown | undefined;
  // Terraform skips its check of the other arguments after a null without a type.
  const wrong = args.some((it) => it.kind === "list" || it.kind === "scalar");
  if (wrong && !args.some((it) => isNull(it) || it.kind === "unknown")) refuse("a value of the wrong type");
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
    { kind: "map", fields, rest, at, converted: combined(args) },
    fields.size === 0 ? args.find((it) => it.assumed)?.assumed : undefined,
  );
}

function lookup([target, key, fallback]: readonly Value[], { at }: Call): Value {
  const source = required(target?.kind === "map" && target);
  // The default of a map, unlike that of an object, must have the type of its elements, even where it is not needed.
  const first = collectionTypeOf(source) === "map" ? source.fields.values().next().value?.value : undefined;
  const [element, given] = [first, fallback].map((it) => (it?.kind === "unknown" || isNull(it) ? undefined : it));
  if (element && given && element.kind !== given.kind) refuse("a default of the wrong type");
  const found = member(source, required(key), at);
  if (found.kind !== "unknown" || mapArgument(target).fields.has(stringArgument(key))) return found;
  if (!found.failed || !fallback) return found;
  return assume(source.converted ? unifier(element ? [element] : [])(fallback) : fallback, found.assumed);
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

function coalesce(args: readonly Value[], call: Call): Value {
  const given = args.filter((it) => !isNull(it));
  const unified = unify(given);
  if (unified === "mismatch" && given.length === args.length) refuse("arguments that have no common type");
  // Without a common type, only an argument that alone holds anything is sure to keep its elements.
  required(typeof unified !== "string" || given.filter((it) => it.kind === "scalar" || sizeOf(it) > 1).length <= 1);
  // A null may have a type, which the result then takes.
  const converted = typeof unified === "string" ? given.map(unifier(given)) : unified;
  const isSure = typeof unified !== "string" && given.length === args.length;
  let next = 0;
  const candidates = args.map((it) => (isNull(it) ? it : (converted[next++] as Value)));
  const first = firstWhere(candidates, (value) => !isBlank(value), call);
  return isSure ? first : maybeConverted(first);
}

function isBlank(value: Value): boolean {
  return value.kind === "scalar" && (value.value === null || value.value === "");
}

function knownItems(value: Value | undefined): readonly Value[] {
  required(value && !firstUnknown(value));
  return itemsArgument(value);
}

/** The members of each argument, converted to one type. */
function setArguments(args: readonly Value[], call: Call): (readonly Value[])[] {
  const sets = args.map((it) => ofOneType(itemsArgument(it), call));
  checkCount(sets.reduce((sum, set) => sum + set.length, 0));
  const members = ofOneType(sets.flat(), call);
  let end = 0;
  return sets.map(({ length }) => {
    end += length;
    return members.slice(end - length, end);
  });
}

function setOperation(keep: (inOthers: readonly boolean[]) => boolean): TerraformFunction {
  return (args, call) => {
    required(!args.some(firstUnknown));
    const [first = [], ...rest] = setArguments(args, call);
    const others = rest.map((other) => new Set(other.map(signature)));
    const items = first.filter((item) => keep(others.map((other) => other.has(signature(item)))));
    return toSet(list(items, call.at));
  };
}

function concat(args: readonly Value[], call: Call): Value {
  const items = concatenated(args);
  const unified = args.every((it) => collectionTypeOf(it) === "list") ? unify(items) : "unsure";
  return typeof unified === "string"
    ? arranged(combined, () => items)(args, call)
    : arranged(aList, () => unified)(args, call);
}

function concatenated(lists: readonly (Value | undefined)[]): Value[] {
  checkCount(lists.reduce((sum, it) => sum + (it?.kind === "list" ? it.items.length : 0), 0));
  return lists.flatMap((it) => itemsArgument(it));
}

function range(...args: readonly (Value | undefined)[]): number[] {
  const numbers = args.map(numberArgument);
  const [start = 0, limit = 0, step = limit < start ? -1 : 1] = numbers.length === 1 ? [0, ...numbers] : numbers;
  const length = Math.ceil((limit - start) / required(step !== 0 && step));
  if ((limit - start) * step < 0) refuse("a step that leads away from the limit");
  if (length > 1024) refuse("a range of more than 1024 numbers");
  return Array.from({ length }, (_, index) => start + index * step);
}

/** A function that makes a new list or tuple of plain values. */
function computedList(
  converted: (args: readonly Value[]) => Converted,
  compute: (...args: readonly (Value | undefined)[]) => readonly Plain[],
): TerraformFunction {
  return (args, call) => ({ ...(computed(compute)(args, call) as List), converted: converted(args) });
}

const functions = {
  alltrue: computed((items) => itemsArgument(items).every((item) => !isNull(item) && booleanArgument(item))),
  anytrue: computed((items) => itemsArgument(items).some((item) => !isNull(item) && booleanArgument(item))),
  chunklist: ([items, size], call) => {
    if (numberArgument(size) < 0) refuse("a negative size");
    const all = ofOneType(itemsArgument(items), call);
    const length = numberArgument(size) || Math.max(1, all.length);
    const chunk = (_: unknown, index: number): Value =>
      listOf(all.slice(index * length, (index + 1) * length), call.at);
    return listOf(Array.from({ length: Math.ceil(all.length / length) }, chunk), call.at);
  },
  coalesce,
  coalescelist: (args, call) => {
    // Terraform passes over a null that has a list's type, and refuses any other.
    required(!args.some(isNull));
    return firstWhere(args, (value) => itemsArgument(value).length > 0, call);
  },
  compact: arranged(aList, ([items], { at }) =>
    knownItems(items)
      .filter((item) => !isBlank(item))
      .map(unifier([scalar("", at)])),
  ),
  concat,
  contains: computed((items, wanted) => {
    const matches = itemsArgument(items).map((item) => equals(item, required(wanted)));
    return matches.includes(true) || !required(!matches.includes(undefined));
  }),
  distinct: arranged(aList, ([items], call) =>
    withoutRepeats(likeFirst([items]) === true ? knownItems(items) : ofOneType(knownItems(items), call)),
  ),
  element: ([items, index]) => {
    const all = itemsArgument(items);
    if (all.length === 0) refuse("an empty list");
    return assume(required(all.at(numberArgument(index) % all.length)), index?.assumed);
  },
  flatten: arranged(aTuple, ([items], { scope }) => {
    scope.run.spend(sizeOf(required(items)) >> 4);
    return flatten(itemsArgument(items), []);
  }),
  index: computed((items, wanted) => {
    const matches = knownItems(items).map((item) => equals(item, required(wanted)));
    const index = matches.findIndex((match) => match !== false);
    if (index < 0) refuse("a value that is not in the list");
    return required(matches[index] && index);
  }),
  keys: computedList(likeFirst, (target) => [...mapArgument(target).fields.keys()].sort(compareText)),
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
  range: computedList(aList, range),
  reverse: arranged(likeFirst, ([items]) => itemsArgument(items).toReversed()),
  setintersection: setOperation((inOthers) => inOthers.every(Boolean)),
  setproduct: (args, call) => {
    const factors = args.map((it) =>
      likeFirst([it]) === true ? itemsArgument(it) : ofOneType(itemsArgument(it), call),
    );
    checkCount(factors.reduce((count, factor) => count * Math.max(1, factor.length), factors.length));
    const rows = factors.reduce<Value[][]>(
      (sofar, factor) => sofar.flatMap((row) => factor.map((it) => [...row, it])),
      [[]],
    );
    const product = listOf(
      rows.map((row) => list(row, call.at)),
      call.at,
    );
    // With a set among its arguments it gives a set, in an order of its own.
    return args.every((it) => collectionTypeOf(it) === "list" || collectionTypeOf(it) === "tuple")
      ? product
      : maybeConverted(product);
  },
  setsubtract: setOperation((inOthers) => !inOthers.some(Boolean)),
  setunion: (args, call) => toSet(list(setArguments(args, call).flat(), call.at)),
  slice: arranged(likeFirst, ([items, from, to]) => {
    const [all, start, end] = [itemsArgument(items), numberArgument(from), numberArgument(to)];
    if (start < 0 || start > end || end > all.length) refuse("indexes outside the list");
    return all.slice(start, end);
  }),
  sort: computedList(aList, (items) => itemsArgument(items).map(stringArgument).sort(compareText)),
  values: arranged(likeFirst, ([target]) =>
    sortedFields(mapArgument(target)).map(([, field]) => assume(field.value, target?.assumed)),
  ),
  zipmap: ([keys, values], { at }) => {
    const [names, all] = [itemsArgument(keys), itemsArgument(values)];
    if (names.length !== all.length) refuse("lists of different lengths");
    const entries = names.map((key, index) => [stringArgument(key), required(all[index])] as const);
    return { ...map(entries, at), converted: likeFirst([values]) };
  },
} satisfies FunctionTable;

export const collectionFunctions: FunctionTable = withParameters(functions, {
  alltrue: ["booleans"],
  anytrue: ["booleans"],
  chunklist: ["sequence", "integer"],
  coalesce: ["any", "any*"],
  coalescelist: ["orderedOrNull", "orderedOrNull*"],
  compact: ["stringsOrNulls"],
  concat: ["ordered", "ordered*"],
  contains: ["sequence", "notNull"],
  distinct: ["sequence"],
  element: ["ordered", "integer"],
  flatten: ["sequence"],
  index: ["ordered", "any"],
  keys: ["map"],
  length: ["sized"],
  lookup: ["map", "string", "any?"],
  merge: ["any*"],
  one: ["sequence"],
  range: ["number", "number?", "number?"],
  reverse: ["sequence"],
  setintersection: ["sequence", "sequence*"],
  setproduct: ["sequence", "sequence", "sequence*"],
  setsubtract: ["sequence", "sequence"],
  setunion: ["sequence", "sequence*"],
  slice: ["ordered", "integer", "integer"],
  sort: ["strings"],
  values: ["map"],
  zipmap: ["stringsOrNulls", "ordered"],
});
