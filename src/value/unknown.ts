import { hash } from "node:crypto";
import type { Span } from "../source/file.ts";
import type { Input } from "./input.ts";
import { outer } from "./input.ts";
import { type List, type MapValue, sortedFields, type Unknown, type Value, type YamlFault } from "./value.ts";

// A hole is made of private-use characters and letters, so it passes through YAML as an ordinary word.
const HOLE = /\uE000[\da-f]+\uE001/;

export function hasHole(text: string): boolean {
  return HOLE.test(text);
}

/** The known stretches of a text with holes. */
export function betweenHoles(text: string): string[] {
  return text.split(HOLE);
}

/** An unknown that is the same as every other with this identity. */
export function unknown(identity: string, reason: string, at: Span): Unknown {
  return { kind: "unknown", text: `\uE000${digest(identity)}\uE001`, reason, at };
}

/** The result of an operation that could not be carried out. It takes its reason from the first unknown operand. */
export function unknownResult(operation: string, operands: readonly Value[], at: Span, reason?: string): Unknown {
  const cause = operands.map(firstUnknown).find((found) => found !== undefined);
  const identity = `${operation}(${operands.map(signature).join()})`;
  const result = unknown(identity, reason ?? cause?.reason ?? `${operation} is not evaluated`, at);
  const fault = cause && operands.map(firstFault).find(Boolean);
  return fault ? { ...result, fault } : result;
}

export function failure(reason: string, at: Span): Unknown {
  return { ...unknown(reason, reason, at), failed: true };
}

export function isFailure(value: Value): value is Unknown & { failed: true } {
  return value.kind === "unknown" && value.failed === true;
}

export function digest(text: string): string {
  return hash("sha256", text).slice(0, 20);
}

interface Summary {
  unknown: Unknown | undefined;
  failure: Unknown | undefined;
  fault: YamlFault | undefined;
  assumed: string | undefined;
  variesWith: Input | undefined;
  /** Few values are ever compared, so this is worked out when it is asked for. */
  signature: string | undefined;
}

// Values share their parts, so a small file can describe a huge tree. Summing up each part once keeps walks linear.
const summaries = new WeakMap<object, Summary>();

function ofMembers(value: List | MapValue): Summary {
  const members = value.kind === "list" ? value.items : value.fields;
  const known = summaries.get(members);
  if (known) return known;
  const summary: Summary = {
    unknown: undefined,
    failure: undefined,
    fault: undefined,
    assumed: undefined,
    variesWith: undefined,
    signature: undefined,
  };
  for (const part of inOrder(value)) {
    summary.unknown ??= firstUnknown(part);
    summary.failure ??= firstFailure(part);
    summary.fault ??= firstFault(part);
    summary.assumed ??= firstAssumption(part);
    summary.variesWith = outer(summary.variesWith, inputIn(part));
  }
  summaries.set(members, summary);
  return summary;
}

function inOrder(value: List | MapValue): readonly Value[] {
  return value.kind === "list" ? value.items : sortedFields(value).map(([, field]) => field.value);
}

function doubtOf(value: List | MapValue): Unknown | undefined {
  return value.kind === "map" ? (value.rest ?? value.repeatedBy) : undefined;
}

/** Equal for values that are equal, or that are unknown in the same way. */
export function signature(value: Value): string {
  if (value.kind === "scalar") return JSON.stringify(value.value);
  if (value.kind === "unknown") return JSON.stringify(value.text);
  const summary = ofMembers(value);
  summary.signature ??= digest(
    JSON.stringify(value.kind === "map" ? sortedFields(value).map(([key]) => key) : "list") +
      inOrder(value).map(signature).join(),
  );
  return summary.signature + (doubtOf(value)?.text ?? "");
}

export function firstUnknown(value: Value): Unknown | undefined {
  if (value.kind === "scalar") return undefined;
  return value.kind === "unknown" ? value : (ofMembers(value).unknown ?? doubtOf(value));
}

export function firstFailure(value: Value): Unknown | undefined {
  if (value.kind === "scalar") return undefined;
  if (value.kind === "unknown") return value.failed ? value : undefined;
  return ofMembers(value).failure;
}

export function firstFault(value: Value): YamlFault | undefined {
  if (value.kind === "scalar") return undefined;
  return value.kind === "unknown" ? value.fault : (ofMembers(value).fault ?? doubtOf(value)?.fault);
}

export function firstAssumption(value: Value): string | undefined {
  return value.assumed ?? (value.kind === "scalar" || value.kind === "unknown" ? undefined : ofMembers(value).assumed);
}

/** The input that can change the value, or any part of it. */
export function inputIn(value: Value): Input | undefined {
  if (value.kind === "scalar" || value.kind === "unknown") return value.variesWith;
  return outer(outer(value.variesWith, ofMembers(value).variesWith), doubtOf(value)?.variesWith);
}
