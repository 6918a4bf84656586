import type { Span } from "../source/file.ts";
import type { BinaryOperator } from "../syntax/hcl/ast.ts";
import { betweenHoles, firstUnknown, isFailure, signature, unknownResult } from "../value/unknown.ts";
import { asBoolean, asNumber, assume, isNull, scalar, type Value } from "../value/value.ts";
import { collectionsEqual } from "./equality.ts";

const NUMERIC: Readonly<Partial<Record<BinaryOperator, (a: number, b: number) => number | boolean>>> = {
  "+": (a, b) => a + b,
  "-": (a, b) => a - b,
  "*": (a, b) => a * b,
  "/": (a, b) => a / b,
  "%": (a, b) => a % b,
  "<": (a, b) => a < b,
  "<=": (a, b) => a <= b,
  ">": (a, b) => a > b,
  ">=": (a, b) => a >= b,
};

export function applyBinary(operator: BinaryOperator, left: Value, right: Value, at: Span): Value {
  return resultOf(compute(operator, left, right), operator, [left, right], at);
}

export function applyUnary(operator: "-" | "!", operand: Value, at: Span): Value {
  const input = operator === "-" ? asNumber(operand) : asBoolean(operand);
  if (input === undefined) return resultOf(undefined, operator, [operand], at);
  return resultOf(typeof input === "number" ? 0 - input : !input, operator, [operand], at);
}

/** Undefined when it cannot be known. */
export function equals(left: Value, right: Value): boolean | undefined {
  if (left.kind === "unknown" || right.kind === "unknown") {
    return cannotBe(left, right) || cannotBe(right, left) ? false : undefined;
  }
  if (left.kind !== right.kind) return false;
  if (firstUnknown(left) || firstUnknown(right)) return undefined;
  if (left.kind === "scalar" || right.kind === "scalar") return signature(left) === signature(right);
  return collectionsEqual(left, right);
}

/** A string with holes is not null, and not empty if any of it is known. */
function cannotBe(partial: Value, other: Value): boolean {
  if (partial.kind !== "unknown" || betweenHoles(partial.text).join("") === "") return false;
  return isNull(other) || (other.kind === "scalar" && other.value === "");
}

function compute(operator: BinaryOperator, left: Value, right: Value): number | boolean | undefined {
  if (operator === "==" || operator === "!=") {
    const same = equals(left, right);
    return same === undefined ? undefined : same === (operator === "==");
  }
  if (operator === "&&" || operator === "||") {
    const decisive = operator === "||";
    const sides = [asBoolean(left), asBoolean(right)];
    if (sides.includes(decisive)) return decisive;
    return sides.includes(undefined) ? undefined : !decisive;
  }
  const [a, b] = [asNumber(left), asNumber(right)];
  const result = a === undefined || b === undefined ? undefined : NUMERIC[operator]?.(a, b);
  if (typeof result !== "number") return result;
  // Terraform counts with 512 bits, so it does not show the rounding errors of a double.
  if (Number.isSafeInteger(result)) return result;
  return Number.isFinite(result) && !Number.isInteger(result) ? Number(result.toPrecision(15)) : undefined;
}

function resultOf(result: number | boolean | undefined, operator: string, operands: readonly Value[], at: Span): Value {
  if (result === undefined) return operands.find(isFailure) ?? unknownResult(operator, operands, at);
  return assume(scalar(result, at), operands.find((operand) => operand.assumed)?.assumed);
}
