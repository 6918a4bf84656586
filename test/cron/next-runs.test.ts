import { expect, test } from "vitest";
import observed from "../../fixtures/schedules.json" with { type: "json" };
import { nextRuns } from "../../src/kubernetes/cron/next-runs.ts";
import { neverFires } from "../../src/kubernetes/cron/schedule.ts";

const friday = new Date("2026-12-25T12:00:00Z");

test.each([
  ["30 2 * * *", "Europe/Oslo", ["Sat 2026-12-26 02:30", "Sun 2026-12-27 02:30"]],
  ["0 * * * *", "Asia/Kolkata", ["Fri 2026-12-25 18:00", "Fri 2026-12-25 19:00"]],
  ["@midnight", "UTC", ["Sat 2026-12-26 00:00", "Sun 2026-12-27 00:00"]],
  ["0 0 1 * MON", "UTC", ["Mon 2026-12-28 00:00", "Fri 2027-01-01 00:00"]],
  ["0 0 1-31 * MON", "UTC", ["Sat 2026-12-26 00:00", "Sun 2026-12-27 00:00"]],
  ["0 0 30 2 MON", "UTC", ["Mon 2027-02-01 00:00", "Mon 2027-02-08 00:00"]],
  ["0 0 29 2 *", "UTC", ["Tue 2028-02-29 00:00", "Sun 2032-02-29 00:00"]],
  ["30 2 28 3 *", "Europe/Oslo", ["Tue 2028-03-28 02:30", "Wed 2029-03-28 02:30"]],
  ["@every 5m", "UTC", []],
  ["0 0 30 2 *", "UTC", []],
  ["0 0 * * 7", "UTC", []],
  ["0 0 * * *", "Mars/Base", []],
])("%j in %s", (schedule, zone, runs) => {
  expect(nextRuns(schedule, zone, friday, 2)).toEqual(runs);
});

test("has runs for every accepted calendar that fires", () => {
  const firing = observed.filter(
    ({ schedule, accepted }) => accepted && !/^@every/.test(schedule) && !neverFires(schedule),
  );
  expect(firing.filter(({ schedule }) => nextRuns(schedule, "UTC", friday, 3).length !== 3)).toEqual([]);
});
