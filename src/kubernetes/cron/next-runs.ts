import { cronParser } from "../../libraries.cjs";
import { parseSchedule } from "./parse.ts";
import { plainExpressions } from "./schedule.ts";

const weekdayNames = ["Sun", "Mon", "Tue", "Wed", "Thu", "Fri", "Sat"];

/**
 * The next wall-clock times in `zone` after `from`, such as "Sat 2026-12-26 02:30". Empty for `@every`, for a
 * schedule that is refused or never fires, and for a zone that this Node does not know.
 */
export function nextRuns(schedule: string, zone: string, from: Date, count: number): string[] {
  const parsed = parseSchedule(schedule);
  if (!("calendar" in parsed) || !isKnownToNode(zone)) return [];
  const [minutes, hours] = parsed.calendar;

  const runs = new Set<string>();
  for (const expression of plainExpressions(parsed.calendar)) {
    const times = cronParser().CronExpressionParser.parse(expression, { tz: zone, currentDate: from });
    const own = new Set<string>();
    while (own.size < count) {
      const time = times.next();
      // cron-parser postpones a run that falls into a daylight-saving gap; Kubernetes skips it.
      if (!hours.values.includes(time.getHours()) || !minutes.values.includes(time.getMinutes())) continue;
      const date = [time.getFullYear(), time.getMonth() + 1, time.getDate()].map(pad).join("-");
      own.add(`${weekdayNames[time.getDay()]} ${date} ${pad(time.getHours())}:${pad(time.getMinutes())}`);
    }
    for (const run of own) runs.add(run);
  }
  return [...runs].sort((a, b) => (a.slice(4) < b.slice(4) ? -1 : 1)).slice(0, count);
}

function isKnownToNode(timeZone: string): boolean {
  try {
    return Boolean(new Intl.DateTimeFormat("en-US", { timeZone }));
  } catch {
    return false;
  }
}

function pad(value: number): string {
  return String(value).padStart(2, "0");
}
