// The grammar of github.com/robfig/cron, which both the provider and the API server use.
import { type Field, fields, readNumber, readValue, sequence, splitFields, weekday } from "./fields.ts";

export interface Selection {
  readonly values: readonly number[];
  /** Written as `*` or `?` without a step. It decides how the two day fields combine. */
  readonly any: boolean;
}

export type Calendar = readonly [
  minutes: Selection,
  hours: Selection,
  days: Selection,
  months: Selection,
  weekdays: Selection,
];

export type Parsed = { problem: string } | { calendar: Calendar } | { interval: true };

export const descriptors: ReadonlyMap<string, string> = new Map([
  ["@hourly", "0 * * * *"],
  ["@daily", "0 0 * * *"],
  ["@midnight", "0 0 * * *"],
  ["@weekly", "0 0 * * 0"],
  ["@monthly", "0 0 1 * *"],
  ["@yearly", "0 0 1 1 *"],
  ["@annually", "0 0 1 1 *"],
]);

export function parseSchedule(schedule: string): Parsed {
  if (schedule.startsWith("@every ")) {
    return isGoDuration(schedule.slice("@every ".length))
      ? { interval: true }
      : { problem: "`@every` takes a duration such as `1h30m`, with no blanks and no unit longer than hours" };
  }
  const texts = splitFields(descriptors.get(schedule) ?? schedule);
  const problem = shapeProblem(texts);
  if (problem) return { problem };

  const selections: Selection[] = [];
  for (const [index, field] of fields.entries()) {
    const selection = parseField(texts[index] ?? "", field);
    if (typeof selection === "string") return { problem: selection };
    selections.push(selection);
  }
  return { calendar: selections as unknown as Calendar };
}

function shapeProblem(texts: readonly string[]): string | undefined {
  const [first] = texts;
  if (first === undefined) return "it is empty";
  if (texts.some((text) => /^(CRON_)?TZ=/i.test(text))) return "a time zone cannot be part of it";
  if (first.startsWith("@")) {
    const known = [...descriptors.keys(), "@every"].map((name) => `\`${name}\``).join(", ");
    return `the only shorthands are ${known}, in lower case and with no blanks around them`;
  }
  if (texts.length === fields.length) return undefined;
  const count = texts.length === 1 ? "1 field" : `${texts.length} fields`;
  return `it has ${count}, and Kubernetes takes 5 (${fields.map((field) => field.label).join(", ")})`;
}

function parseField(text: string, field: Field): Selection | string {
  const values = new Set<number>();
  let any = false;
  for (const item of text.split(",").filter(Boolean)) {
    const selection = parseItem(item, field);
    if (typeof selection === "string") return selection;
    for (const value of selection.values) values.add(value);
    any ||= selection.any;
  }
  return { values: [...values].sort((a, b) => a - b), any };
}

function parseItem(item: string, field: Field): Selection | string {
  const [range = "", stepText, ...moreSteps] = item.split("/");
  const [low = "", high, ...moreBounds] = range.split("-");
  const star = low === "*" || low === "?";
  const from = star ? field.min : readValue(low, field);
  const openEnded = star || (high === undefined && stepText !== undefined);
  const to = openEnded ? field.max : readValue(high ?? low, field);
  const step = readNumber(stepText ?? "1");

  const malformed = moreSteps.length > 0 || (!star && moreBounds.length > 0);
  if (from === undefined || to === undefined || step === undefined || malformed) return unreadable(item, field);
  const outside = [from, to].find((value) => value < field.min || value > field.max);
  if (outside !== undefined) {
    const sunday = field === weekday ? ", with Sunday as 0" : "";
    return `the ${field.label} is ${outside}, and Kubernetes takes ${field.min} to ${field.max}${sunday}`;
  }
  if (from > to) return `the ${field.label} range runs from ${from} back to ${to}, and ranges cannot wrap around`;
  if (step === 0) return `the ${field.label} has a step of 0`;
  return { values: sequence(from, to, step), any: star && step === 1 };
}

function unreadable(item: string, field: Field): string {
  if (/^(\d*(L|W|LW)|L-\d+|\w+#\d+|H([/(].*)?)$/i.test(item)) {
    return `the ${field.label} uses one of \`L\`, \`W\`, \`#\` and \`H\`, which Kubernetes does not have`;
  }
  const names = field.names.length > 0 ? " three-letter name," : "";
  return `the ${field.label} is not a number,${names} range, step or \`*\``;
}

const nanoseconds: Readonly<Record<string, number>> = {
  ns: 1,
  us: 1e3,
  "\u00b5s": 1e3,
  "\u03bcs": 1e3,
  ms: 1e6,
  s: 1e9,
  m: 60e9,
  h: 3600e9,
};

/** What Go's time.ParseDuration accepts. */
function isGoDuration(text: string): boolean {
  const unsigned = text.replace(/^[+-]/, "");
  if (unsigned === "0") return true;
  let length = 0;
  let total = 0;
  for (const [term, amount, unit = ""] of unsigned.matchAll(/(\d+(?:\.\d*)?|\.\d+)([nu\u00b5\u03bcm]?s|m|h)/gy)) {
    length += term.length;
    total += Number(amount) * (nanoseconds[unit] ?? 0);
  }
  return length > 0 && length === unsigned.length && total < 2 ** 63;
}
