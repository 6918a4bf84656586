/** One of the five fields of a schedule. */
export interface Field {
  readonly label: string;
  readonly min: number;
  readonly max: number;
  /** Full names from `min` upwards. Kubernetes takes only their first three letters. */
  readonly names: readonly string[];
}

export const minute: Field = { label: "minute", min: 0, max: 59, names: [] };
export const hour: Field = { label: "hour", min: 0, max: 23, names: [] };
export const dayOfMonth: Field = { label: "day of the month", min: 1, max: 31, names: [] };
export const month: Field = {
  label: "month",
  min: 1,
  max: 12,
  names: "january february march april may june july august september october november december".split(" "),
};
export const weekday: Field = {
  label: "weekday",
  min: 0,
  max: 6,
  names: "sunday monday tuesday wednesday thursday friday saturday".split(" "),
};

export const fields: readonly Field[] = [minute, hour, dayOfMonth, month, weekday];

/** Splits as Go's strings.Fields does, whose blanks are not those of `\s`. */
export function splitFields(schedule: string): string[] {
  return schedule.split(/\p{White_Space}+/u).filter(Boolean);
}

export function readNumber(text: string): number | undefined {
  return /^(\+?0*\d{1,18}|-0+)$/.test(text) ? Math.abs(Number(text)) : undefined;
}

/** A number or a three-letter name. Its bounds are not checked. */
export function readValue(text: string, field: Field): number | undefined {
  const index = field.names.findIndex((name) => name.slice(0, 3) === text.toLowerCase());
  return index >= 0 ? field.min + index : readNumber(text);
}

export function sequence(from: number, to: number, step: number): number[] {
  return Array.from({ length: Math.floor((to - from) / step) + 1 }, (_, index) => from + index * step);
}
