import {
  asBoolean,
  asString,
  assume,
  childrenOf,
  isNull,
  type Primitive,
  scalar,
  type Value,
} from "../../value/value.ts";
import { toSet } from "../types.ts";
import { withChildren } from "../unify.ts";
import {
  computed,
  type FunctionTable,
  itemsArgument,
  NotEvaluable,
  numberArgument,
  ofOneType,
  refuse,
  required,
  type TerraformFunction,
} from "./arguments.ts";
import { mayBeNumber, withParameters } from "./parameters.ts";

function conversion(convert: (value: Value) => Primitive | undefined): TerraformFunction {
  return ([argument], { at }) => {
    const value = required(argument?.kind !== "unknown" && argument);
    const result = isNull(value) ? null : convert(value);
    return assume(scalar(result === undefined ? refuse("a value of the wrong type") : result, at), value.assumed);
  };
}

/** Terraform also reads the strings "1" and "0". */
function toBoolean(value: Value): boolean | undefined {
  return value.kind === "scalar" && (value.value === "1" || value.value === "0")
    ? value.value === "1"
    : asBoolean(value);
}

const unchanged: TerraformFunction = ([value]) => required(value);

function toCollection(form: "list" | "set" | "map"): TerraformFunction {
  return ([argument], call) => {
    const value = required(argument);
    if (isNull(value) || (value.kind === "unknown" && form !== "set")) return value;
    if (value.kind === "unknown") throw new NotEvaluable();
    if (value.kind === "scalar" || (value.kind === "map") !== (form === "map")) refuse("a value of the wrong type");
    const children = value.converted === true ? childrenOf(value) : ofOneType(childrenOf(value), call);
    const result = { ...withChildren(value, children), converted: true };
    if (result.kind === "map") return result;
    return form === "set" ? toSet(result) : { ...result, isSet: false };
  };
}

const functions = {
  abs: computed((value) => Math.abs(numberArgument(value))),
  ceil: computed((value) => Math.ceil(numberArgument(value))),
  floor: computed((value) => Math.floor(numberArgument(value))),
  max: computed((...values) => values.map(numberArgument).reduce((a, b) => Math.max(a, b), numberArgument(values[0]))),
  min: computed((...values) => values.map(numberArgument).reduce((a, b) => Math.min(a, b), numberArgument(values[0]))),
  nonsensitive: unchanged,
  sensitive: unchanged,
  sum: computed((items) => {
    if (itemsArgument(items).length === 0) refuse("an empty list");
    return itemsArgument(items).reduce((sum, item) => sum + numberArgument(item), 0);
  }),
  tobool: conversion(toBoolean),
  tolist: toCollection("list"),
  tomap: toCollection("map"),
  tonumber: conversion((value) => (mayBeNumber(value) ? numberArgument(value) : undefined)),
  toset: toCollection("set"),
  tostring: (args, call) => (args[0]?.kind === "unknown" ? args[0] : conversion(asString)(args, call)),
} satisfies FunctionTable;

export const conversionFunctions: FunctionTable = withParameters(functions, {
  abs: ["number"],
  ceil: ["number"],
  floor: ["number"],
  max: ["number", "number*"],
  min: ["number", "number*"],
  nonsensitive: ["any"],
  sensitive: ["any"],
  sum: ["numbers"],
  tobool: ["any"],
  tolist: ["any"],
  tomap: ["any"],
  tonumber: ["any"],
  toset: ["any"],
  tostring: ["any"],
});
