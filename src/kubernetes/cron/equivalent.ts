import { type Field, fields, readNumber, readValue, sequence, splitFields, weekday } from "./fields.ts";
import { neverFires, scheduleProblem } from "./schedule.ts";

const foreignDescriptors: ReadonlyMap<string, string> = new Map([
  ["@minutely", "* * * * *"],
  ["@weekdays", "0 0 * * 1-5"],
  ["@weekends", "0 0 * * 0,6"],
]);

/** For a refused schedule, an accepted one that fires at the same times. Nothing where there are two readings. */
export function validEquivalent(schedule: string): string | undefined {
  if (scheduleProblem(schedule) === undefined) return undefined;
  const texts = splitFields(schedule);
  const candidate = texts[0]?.startsWith("@") ? respellDescriptor(texts) : rewriteFields(texts);
  return candidate !== undefined && isValid(candidate) && !neverFires(candidate) ? candidate : undefined;
}

function isValid(schedule: string): boolean {
  return scheduleProblem(schedule) === undefined;
}

function respellDescriptor([first = "", ...rest]: readonly string[]): string | undefined {
  const name = first.toLowerCase();
  if (name !== "@every") return rest.length > 0 ? undefined : (foreignDescriptors.get(name) ?? name);
  if (rest.length !== 1) return undefined;
  // The duration keeps its case: `1M` may be a month.
  return `@every ${rest.join().replace(/^(\d{1,5})d$/, (_, days: string) => `${Number(days) * 24}h`)}`;
}

function rewriteFields(texts: readonly string[]): string | undefined {
  const five = texts.length === fields.length ? texts : withoutSecondsAndYear(texts);
  if (!five) return undefined;
  // A question mark comes from Quartz or EventBridge, which count weekdays from Sunday = 1, or Spring, which does not.
  if (five.includes("?") && /\d/.test(five[4] ?? "")) return undefined;
  return respell(five);
}

/** Other schedulers put seconds first, a year last, or both. */
function withoutSecondsAndYear(texts: readonly string[]): readonly string[] | undefined {
  const onTheMinute = readNumber(texts[0] ?? "") === 0;
  const everyYear = texts.at(-1) === "*";
  let five: readonly string[] | undefined;
  if (texts.length === 7 && onTheMinute && everyYear) five = texts.slice(1, 6);
  if (texts.length === 6) {
    const secondsFirst = isPlausible(texts.slice(1));
    const yearLast = isPlausible(texts.slice(0, 5)) && /^(\*|\d{4})/.test(texts[5] ?? "");
    if (secondsFirst && !yearLast && onTheMinute) five = texts.slice(1);
    if (yearLast && !secondsFirst && everyYear) five = texts.slice(0, 5);
  }
  // Those schedulers disagree on whether a date must match one day field or both.
  return five && [five[2], five[4]].some((text) => text === "*" || text === "?") ? five : undefined;
}

/** Whether some scheduler could read these as the five usual fields. */
function isPlausible(five: readonly string[]): boolean {
  const [minutes, hours, days = "", months, weekdays = ""] = five;
  if ([minutes, hours, months].includes("?")) return false;
  const plain = (text: string): string => (/^\d*(L|W|LW)$|#/i.test(text) ? "*" : text);
  return isValid(respell(five.with(2, plain(days)).with(4, plain(weekdays))));
}

function respell(five: readonly string[]): string {
  return fields
    .map((field, index) => {
      const items = (five[index] ?? "").split(",").flatMap((item) => unwrap(shortenNames(item, field), field));
      return [...new Set(items)].join();
    })
    .join(" ");
}

function shortenNames(item: string, field: Field): string {
  return item.replace(/[a-z]{4,}/gi, (word) =>
    field.names.some((name) => name.startsWith(word.toLowerCase())) ? word.slice(0, 3) : word,
  );
}

/** Rewrites weekday 7 and ranges that wrap around. Any other item stays as it is. */
function unwrap(item: string, field: Field): string[] {
  const [, low = "", high, stepText] = /^(\w+)(?:-(\w+))?(?:\/(\d+))?$/.exec(item) ?? [];
  const from = readValue(low, field);
  const to = readValue(high ?? low, field);
  if (from === undefined || to === undefined) return [item];

  if (field === weekday && from <= 7 && to === 7) {
    if (stepText !== undefined) {
      const step = Number(stepText);
      return high !== undefined && step > 0 ? sequence(from, 7, step).map((day) => String(day % 7)) : [item];
    }
    if (from <= 1) return ["0-6"];
    return from === 7 ? ["0"] : [span(low, from === 6, "6"), "0"];
  }
  // Schedulers disagree on where a step lands after the wrap.
  if (high === undefined || stepText !== undefined || from <= to) return [item];
  if (field === weekday && from === 7) return [span("0", to === 0, high)];
  return [
    span(low, from === field.max, spell(field.max, low, field)),
    span(spell(field.min, high, field), to === field.min, high),
  ];
}

function span(low: string, single: boolean, high: string): string {
  return single ? low : `${low}-${high}`;
}

/** Writes a value as a name or a number, whichever its neighbour is. */
function spell(value: number, neighbour: string, field: Field): string {
  const name = field.names[value - field.min]?.slice(0, 3);
  if (name === undefined || /\d/.test(neighbour)) return String(value);
  return neighbour === neighbour.toLowerCase() ? name : name.toUpperCase();
}
