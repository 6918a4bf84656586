import type { Matcher, RE2JS } from "re2js";
import { re2 } from "../../libraries.cjs";
import { joinTexts, sliceText, type Text, textAt } from "../../value/text.ts";
import { failure } from "../../value/unknown.ts";
import { assume, type Value } from "../../value/value.ts";
import {
  type Call,
  type FunctionTable,
  fromPlain,
  NotEvaluable,
  type Plain,
  required,
  stringArgument,
} from "./arguments.ts";

const LONGEST_PATTERN = 1000;

/** RE2 is what Terraform uses, and one search takes linear time. */
export function compilePattern(pattern: string, { scope }: Call): RE2JS {
  try {
    const compiled = re2().RE2JS.compile(required(pattern.length <= LONGEST_PATTERN && pattern));
    scope.run.spend(compiled.programSize());
    return compiled;
  } catch (error) {
    throw error instanceof re2().RE2JSException ? new NotEvaluable() : error;
  }
}

function* matches(pattern: string, text: string, call: Call): Generator<Matcher> {
  const { scope } = call;
  const compiled = compilePattern(pattern, call);
  const size = compiled.programSize();
  scope.run.spend((size * text.length) / 128);
  const matcher = compiled.matcher(text);
  let previousEnd = -1;
  while (matcher.find()) {
    // Each further search may run to the end of the text.
    scope.run.spend(1 + (size * (text.length - matcher.end())) / 4096);
    // Go drops an empty match that touches the one before it.
    if (matcher.end() !== previousEnd) yield matcher;
    previousEnd = matcher.end();
  }
}

function captures(match: Matcher): Plain {
  const names = Object.keys(match.pattern().namedGroups());
  if (names.length > 0) return Object.fromEntries(names.map((name) => [name, match.group(name)]));
  const length = match.groupCount();
  return length === 0 ? match.group() : Array.from({ length }, (_, index) => match.group(index + 1));
}

function expand(replacement: string, match: Matcher): string {
  return replacement.replace(/\$(?:\$|\{(\w+)\}|(\w+))/g, (_, braced?: string, bare?: string) => {
    const name = braced ?? bare;
    if (name === undefined) return "$";
    const index = /^\d+$/.test(name) ? Number(name) : match.pattern().namedGroups()[name];
    return typeof index === "number" && index <= match.groupCount() ? (match.group(index) ?? "") : "";
  });
}

export function replaceByPattern(whole: Text, pattern: string, replacement: string, call: Call): Text {
  const parts: Text[] = [];
  let position = 0;
  for (const match of matches(pattern, whole.text, call)) {
    const inserted = expand(replacement, match);
    call.scope.run.spend(inserted.length >> 5);
    parts.push(sliceText(whole, position, match.start()), textAt(inserted, call.at));
    position = match.end();
  }
  return joinTexts([...parts, sliceText(whole, position, whole.text.length)]);
}

function regex([pattern, text]: readonly Value[], call: Call): Value {
  const first = matches(stringArgument(pattern), stringArgument(text), call).next();
  const result = first.done ? failure("regex() finds no match", call.at) : fromPlain(captures(first.value), call.at);
  return assume(result, text?.assumed);
}

function regexall([pattern, text]: readonly Value[], call: Call): Value {
  const found = Array.from(matches(stringArgument(pattern), stringArgument(text), call), captures);
  return assume(fromPlain(found, call.at), text?.assumed);
}

export const patternFunctions: FunctionTable = { regex, regexall };
