import { hash } from "node:crypto";
import type { Span } from "../source/file.ts";
import type { Input } from "./input.ts";
import { outermost } from "./input.ts";
import {
  childrenOf,
  type List,
  type MapValue,
  sortedFields,
  type Unknown,
  type Value,
  type YamlFault,
} from "./value.ts";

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
  readonly signature: string;
  readonly unknown: Unknown | undefined;
  readonly failure: Unknown | undefined;
  readonly fault: YamlFault | undefined;
  readonly assumed: string | undefined;
  readonly variesWith: Input | undefined;
}

// Values share their parts, so a small file can describe a huge tree. Summing up each part once keeps walks linear.
const summaries = new WeakMap<object, Summary>();

function summarise(value: Value): Summary {
  if (value.kind === "scalar" || value.kind === "unknown") {
    const found = value.kind === "unknown" ? value : undefined;
    const signature = JSON.stringify(value.kind === "scalar" ? value.value : value.text);
    const failure = found?.failed ? found : undefined;
    return {
      signature,
      unknown: found,
      failure,
      fault: found?.fault,
      assumed: value.assumed,
      variesWith: value.variesWith,
    };
  }
  const members = value.kind === "list" ? value.items : value.fields;
  const summary = summaries.get(members) ?? summariseMembers(value);
  summaries.set(members, summary);
  const doubt = value.kind === "map" ? (value.rest ?? value.repeatedBy) : undefined;
  return {
    ...summary,
    signature: summary.signature + (doubt?.text ?? ""),
    unknown: summary.unknown ?? doubt,
    fault: summary.fault ?? doubt?.fault,
    assumed: value.assumed ?? summary.assumed,
    variesWith: outermost([value.variesWith, summary.variesWith, doubt?.variesWith]),
  };
}

function summariseMembers(value: List | MapValue): Summary {
  const fields = value.kind === "map" ? sortedFields(value) : undefined;
  const parts = (fields?.map(([, field]) => field.value) ?? childrenOf(value)).map(summarise);
  const keys = JSON.stringify(fields?.map(([key]) => key) ?? "list");
  return {
    signature: digest(keys + parts.map((part) => part.signature).join()),
    unknown: parts.find((part) => part.unknown)?.unknown,
    failure: parts.find((part) => part.failure)?.failure,
    fault: parts.find((part) => part.fault)?.fault,
    assumed: parts.find((part) => part.assumed)?.assumed,
    variesWith: outermost(parts.map((part) => part.variesWith)),
  };
}

/** Equal for values that are equal, or that are unknown in the same way. */
export function signature(value: Value): string {
  return summarise(value).signature;
}

export function firstUnknown(value: Value): Unknown | undefined {
  return summarise(value).unknown;
}

export function firstFailure(value: Value): Unknown | undefined {
  return summarise(value).failure;
}

export function firstFault(value: Value): YamlFault | undefined {
  return summarise(value).fault;
}

export function firstAssumption(value: Value): string | undefined {
  return summarise(value).assumed;
}

/** The input that can change the value, or any part of it. */
export function inputIn(value: Value): Input | undefined {
  return value.kind === "scalar" || value.kind === "unknown" ? value.variesWith : summarise(value).variesWith;
}
