import { checkLength, fromText, joinTexts, sliceText, type Text, textAt } from "../../value/text.ts";
import { betweenHoles } from "../../value/unknown.ts";
import { assume, type Value } from "../../value/value.ts";
import { checkCount } from "../run.ts";
import {
  type Call,
  computed,
  type FunctionTable,
  itemsArgument,
  listOf,
  numberArgument,
  onStrings,
  refuse,
  required,
  stringArgument,
  type TerraformFunction,
  textArgument,
} from "./arguments.ts";
import { rememberingSplit } from "./documents.ts";
import { withParameters } from "./parameters.ts";
import { replaceByPattern } from "./patterns.ts";

/**
 * A string with holes is cut as if no hole held the separator. That lets a template of several YAML documents be read
 * when a name in it is unknown, and is done only where most of the string is known to come from a file or heredoc.
 */
function documentArgument(value: Value | undefined): Text {
  const text = textArgument(value);
  return required((value?.kind === "scalar" || betweenHoles(text.text).join("").includes("\n")) && text);
}

function cut(whole: Text, separator: string): Text[] {
  const parts = separator === "" ? [...whole.text] : whole.text.split(separator);
  checkCount(parts.length);
  let start = 0;
  return parts.map(({ length }) => {
    const part = sliceText(whole, start, start + length);
    start += length + separator.length;
    return part;
  });
}

function joined(parts: readonly Text[], separator: Text): Text {
  return joinTexts(parts.flatMap((part, index) => (index === 0 ? [part] : [separator, part])));
}

/** A function that drops characters from the ends; `bounds` gives what is kept. */
function trimmed(bounds: (text: string, argument: string) => readonly [number, number]): TerraformFunction {
  return ([value, argument], { at }) => {
    const whole = documentArgument(value);
    const [start, end] = bounds(whole.text, argument ? stringArgument(argument) : "");
    return assume(fromText(sliceText(whole, start, Math.max(start, end)), at), value?.assumed);
  };
}

function outside(text: string, characters: string): [number, number] {
  let [start, end] = [0, text.length];
  while (start < end && characters.includes(text.charAt(start))) start += 1;
  while (end > start && characters.includes(text.charAt(end - 1))) end -= 1;
  return [start, end];
}

function replace([value, search, replacement]: readonly Value[], call: Call): Value {
  const wanted = stringArgument(search);
  const isPattern = wanted.length > 1 && wanted.startsWith("/") && wanted.endsWith("/");
  const parts = isPattern
    ? replaceByPattern(documentArgument(value), wanted.slice(1, -1), stringArgument(replacement), call)
    : joined(cut(documentArgument(value), required(wanted !== "" && wanted)), textArgument(replacement));
  return fromText(parts, call.at);
}

const functions = {
  chomp: trimmed((text) => [0, outside(`.${text}`, "\r\n")[1] - 1]),
  endswith: onStrings((text, suffix) => text.endsWith(suffix)),
  indent: ([width, value], { at }) => {
    if (numberArgument(width) < 0) refuse("a negative width");
    checkLength(numberArgument(width));
    const newline = textAt(`\n${" ".repeat(numberArgument(width))}`, at);
    return fromText(joined(cut(documentArgument(value), "\n"), newline), at);
  },
  join: ([separator, ...lists], { at }) => {
    const parts = lists.flatMap((items) => itemsArgument(items).map(textArgument));
    return assume(fromText(joined(parts, textArgument(separator)), at), lists[0]?.assumed);
  },
  lower: onStrings((text) => text.toLowerCase()),
  replace,
  split: ([separator, value], { at }) => {
    const [whole, mark] = [documentArgument(value), stringArgument(separator)];
    return listOf(
      rememberingSplit(cut(whole, mark), whole, mark, at).map((part) => fromText(part, at)),
      at,
    );
  },
  startswith: onStrings((text, prefix) => text.startsWith(prefix)),
  strcontains: onStrings((text, part) => text.includes(part)),
  strrev: onStrings((text) => [...text].reverse().join("")),
  substr: computed((text, offset, length) => {
    const rest = [...stringArgument(text)].slice(numberArgument(offset));
    return (numberArgument(length) < 0 ? rest : rest.slice(0, numberArgument(length))).join("");
  }),
  title: onStrings((text) => text.replace(/(?<![\p{L}\d_])\p{L}/gu, (letter) => letter.toUpperCase())),
  trim: trimmed(outside),
  trimprefix: trimmed((text, prefix) => [text.startsWith(prefix) ? prefix.length : 0, text.length]),
  trimspace: trimmed((text) => [text.length - text.trimStart().length, text.trimEnd().length]),
  trimsuffix: trimmed((text, suffix) => [0, text.length - (text.endsWith(suffix) ? suffix.length : 0)]),
  upper: onStrings((text) => text.toUpperCase()),
} satisfies FunctionTable;

export const stringFunctions: FunctionTable = withParameters(functions, {
  chomp: ["string"],
  endswith: ["string", "string"],
  indent: ["integer", "string"],
  join: ["string", "strings", "strings*"],
  lower: ["string"],
  replace: ["string", "string", "string"],
  split: ["string", "string"],
  startswith: ["string", "string"],
  strcontains: ["string", "string"],
  strrev: ["string"],
  substr: ["string", "integer", "integer"],
  title: ["string"],
  trim: ["string", "string"],
  trimprefix: ["string", "string"],
  trimspace: ["string"],
  trimsuffix: ["string", "string"],
  upper: ["string"],
});
