import { fromText, joinTexts, type Text, textAt } from "../../value/text.ts";
import type { Value } from "../../value/value.ts";
import {
  type Call,
  type FunctionTable,
  itemsArgument,
  listOf,
  numberArgument,
  required,
  stringArgument,
  textArgument,
} from "./arguments.ts";

const VERB = /(%[^a-zA-Z%]*[a-zA-Z%])/;
const HANDLED_VERB = /^%([-0]?)(\d{0,3})(?:\.(\d{1,2}))?([sdvtfq])$/;

function formatOne(verb: string, value: Value | undefined, { at }: Call): Text {
  if (verb === "%s" || verb === "%v") return textArgument(value);
  const [, flag, width, precision, letter] = required(HANDLED_VERB.exec(verb) ?? undefined);
  required(precision === undefined || letter === "f");
  let text = stringArgument(value);
  if (letter === "q") text = JSON.stringify(text);
  if (letter === "d") required(Number.isSafeInteger(numberArgument(value)));
  if (letter === "f") text = numberArgument(value).toFixed(Number(precision ?? 6));
  required(flag !== "0" || !text.startsWith("-"));
  return textAt(
    flag === "-" ? text.padEnd(Number(width)) : text.padStart(Number(width), flag || " "),
    at,
    value?.assumed,
  );
}

function format([specification, ...values]: readonly Value[], call: Call): Value {
  let next = 0;
  const parts = stringArgument(specification)
    .split(VERB)
    .map((part, index) => {
      if (index % 2 === 1 && part !== "%%") return formatOne(part, values[next++], call);
      return textAt(index % 2 === 1 ? "%" : part, call.at, specification?.assumed);
    });
  return fromText(joinTexts(parts), call.at);
}

function formatlist(args: readonly Value[], call: Call): Value {
  // An unknown argument may be a list, which would decide the length.
  const columns = args.map((it) => (it.kind === "scalar" ? undefined : itemsArgument(it)));
  const length = columns.find(Boolean)?.length ?? 1;
  const row = (index: number): Value[] =>
    args.map((it, column) => required((columns[column] ?? [it]).at(columns[column] ? index : 0)));
  call.scope.run.spend(length * (1 + (stringArgument(args[0]).length >> 5)));
  return listOf(
    Array.from({ length }, (_, index) => format(row(index), call)),
    call.at,
  );
}

export const formatFunctions: FunctionTable = { format, formatlist };
