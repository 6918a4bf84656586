import { failure } from "../../value/unknown.ts";
import {
  asBoolean,
  asNumber,
  asString,
  assume,
  childrenOf,
  isNull,
  type Primitive,
  scalar,
  type Value,
} from "../../value/value.ts";
import { toSet, unifier } from "../types.ts";
import {
  computed,
  type FunctionTable,
  itemsArgument,
  numberArgument,
  required,
  type TerraformFunction,
} from "./arguments.ts";

function conversion(convert: (value: Value) => Primitive | undefined): TerraformFunction {
  return ([argument], { at }) => {
    const value = required(argument?.kind !== "unknown" && argument);
    const result = isNull(value) ? null : convert(value);
    return assume(result === undefined ? failure("a value has the wrong type", at) : scalar(result, at), value.assumed);
  };
}

const unchanged: TerraformFunction = ([value]) => required(value);

const asCollection: TerraformFunction = ([argument]) => {
  const value = required(argument);
  const unified = unifier(childrenOf(value));
  if (value.kind === "list") return { ...value, items: value.items.map(unified), isSet: false, converted: true };
  if (value.kind !== "map") return value;
  const fields = new Map(Array.from(value.fields, ([key, field]) => [key, { ...field, value: unified(field.value) }]));
  return { ...value, fields, converted: true };
};

export const conversionFunctions: FunctionTable = {
  abs: computed((value) => Math.abs(numberArgument(value))),
  ceil: computed((value) => Math.ceil(numberArgument(value))),
  floor: computed((value) => Math.floor(numberArgument(value))),
  max: computed((...values) => values.map(numberArgument).reduce((a, b) => Math.max(a, b), numberArgument(values[0]))),
  min: computed((...values) => values.map(numberArgument).reduce((a, b) => Math.min(a, b), numberArgument(values[0]))),
  nonsensitive: unchanged,
  sensitive: unchanged,
  sum: computed((items) => itemsArgument(items).reduce((sum, item) => sum + numberArgument(item), 0)),
  tobool: conversion(asBoolean),
  tolist: asCollection,
  tomap: asCollection,
  tonumber: conversion(asNumber),
  toset: ([value]) => toSet(required(value?.kind === "list" && value)),
  tostring: (args, call) => (args[0]?.kind === "unknown" ? args[0] : conversion(asString)(args, call)),
};
