import { zoneNames } from "./zone-names.ts";

export interface ZonePrefix {
  /** The text before the schedule proper, with the blanks around it. */
  prefix: string;
  zone: string;
  rest: string;
}

export function splitZonePrefix(schedule: string): ZonePrefix | undefined {
  const [prefix, zone] = /^\s*(?:CRON_)?TZ=(\S*)\s*/i.exec(schedule) ?? [];
  return prefix === undefined || zone === undefined ? undefined : { prefix, zone, rest: schedule.slice(prefix.length) };
}

/** The API server's verdict. `Intl` would ignore case, and accept `PST` and `+02:00`. */
export function isValidZone(name: string): boolean {
  return zoneNames.includes(name);
}

/** The zone that a refused name spells with other capitals, or with blanks for underscores. */
export function nearestZone(name: string): string | undefined {
  const wanted = name.trim().replace(/\s+/g, "_").toLowerCase();
  return zoneNames.find((zone) => zone !== name && zone.toLowerCase() === wanted);
}
