import { expect, test } from "vitest";
import { isValidZone, nearestZone, splitZonePrefix } from "../../src/kubernetes/cron/zone.ts";

test("splits a prefix with its blanks", () => {
  expect(splitZonePrefix(" CRON_TZ=Europe/Oslo  0 3 * * *")).toEqual({
    prefix: " CRON_TZ=Europe/Oslo  ",
    zone: "Europe/Oslo",
    rest: "0 3 * * *",
  });
  expect(splitZonePrefix("TZ=UTC @daily")?.rest).toBe("@daily");
  expect(splitZonePrefix("0 3 * * * TZ=UTC")).toBeUndefined();
});

test.each("UTC Etc/UTC GMT EST CET EST5EDT Etc/GMT+5 US/Pacific Europe/Kyiv Asia/Calcutta Asia/Kolkata".split(" "))(
  "accepts %s",
  (zone) => expect(isValidZone(zone)).toBe(true),
);

test.each(["utc", "europe/oslo", "Local", "", "PST", "IST", "GMT+2", "UTC+2", "+02:00", "Z", "America/New York"])(
  "refuses %j",
  (zone) => expect(isValidZone(zone)).toBe(false),
);

test.each([
  ["utc", "UTC"],
  [" america/new york", "America/New_York"],
  ["PST", undefined],
  ["Europe/Olso", undefined],
  ["UTC", undefined],
])("respells %j as %j", (name, zone) => {
  expect(nearestZone(name)).toBe(zone);
});
