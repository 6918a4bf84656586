import { type Calendar, parseSchedule } from "./parse.ts";

/** Why the provider and the API server refuse a schedule, as a clause that quotes nothing from it but numbers. */
export function scheduleProblem(schedule: string): string | undefined {
  const parsed = parseSchedule(schedule);
  return "problem" in parsed ? parsed.problem : undefined;
}

/** Whether a schedule is accepted although no date matches it, such as February 30. */
export function neverFires(schedule: string): boolean {
  const parsed = parseSchedule(schedule);
  return "calendar" in parsed && plainExpressions(parsed.calendar).length === 0;
}

const longestMonths = [0, 31, 29, 31, 30, 31, 30, 31, 31, 30, 31, 30, 31];

/**
 * Expressions of plain lists that together fire when the calendar does. Each restricts at most one of the two day
 * fields, so every cron dialect reads it alike, and each fires at least once.
 */
export function plainExpressions([minutes, hours, days, months, weekdays]: Calendar): string[] {
  if ([minutes, hours, months].some(({ values }) => values.length === 0)) return [];
  const expression = (day: string, weekday: string): string =>
    `${minutes.values.join()} ${hours.values.join()} ${day} ${months.values.join()} ${weekday}`;

  const lastDay = Math.max(...months.values.map((month) => longestMonths[month] ?? 0));
  const realDays = days.values.filter((day) => day <= lastDay);
  const byDay = realDays.length > 0 ? [expression(realDays.join(), "*")] : [];
  const byWeekday = weekdays.values.length > 0 ? [expression("*", weekdays.values.join())] : [];

  // With neither field a bare star, a date needs to match only one of them.
  if (days.any) return byWeekday;
  return weekdays.any ? byDay : [...byDay, ...byWeekday];
}
