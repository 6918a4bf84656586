import { expect, test } from "vitest";
import { validEquivalent } from "../../src/kubernetes/cron/equivalent.ts";

test.each([
  ["0 0 * * 7", "0 0 * * 0"],
  ["0 0 * * 0,7", "0 0 * * 0"],
  ["0 0 1 * 1-7", "0 0 1 * 0-6"],
  ["0 0 * * 5-7", "0 0 * * 5-6,0"],
  ["0 0 * * 6-7", "0 0 * * 6,0"],
  ["0 0 * * 7-2", "0 0 * * 0-2"],
  ["0 0 * * 1-7/2", "0 0 * * 1,3,5,0"],
  ["0 0 * * FRI-SUN", "0 0 * * FRI-SAT,SUN"],
  ["0 0 * nov-feb *", "0 0 * nov-dec,jan-feb *"],
  ["0 22-2 * * *", "0 22-23,0-2 * * *"],
  ["0 0 1 January Monday-Thurs", "0 0 1 Jan Mon-Thu"],
  ["0 0 12 * * ?", "0 12 * * ?"],
  ["0 30 2 * * *", "30 2 * * *"],
  ["0 0 9 * * 1-5", "0 9 * * 1-5"],
  ["0 0 9 ? * MON-FRI *", "0 9 ? * MON-FRI"],
  ["15 10 * * ? *", "15 10 * * ?"],
  ["@minutely", "* * * * *"],
  ["@weekdays", "0 0 * * 1-5"],
  [" @DAILY\n", "@daily"],
  ["@every 2d", "@every 48h"],
])("%j becomes %j", (schedule, equivalent) => {
  expect(validEquivalent(schedule)).toBe(equivalent);
});

test.each([
  ["0 3 * * *", "is valid"],
  ["0 3 * * * *", "is hourly with seconds, or daily with a year"],
  ["0 0 3 * * *", "is daily with seconds, or monthly with a year"],
  ["30 0 3 * * ?", "fires off the minute"],
  ["0 0 12 ? * 2", "is Monday to Quartz and Tuesday to Spring"],
  ["0 0 ? * 7", "is Saturday to Quartz"],
  ["0 0 3 1 * MON", "may need both days to match"],
  ["0 0 3 * * * 2030", "is for one year"],
  ["0 3 * * ? 2030", "is for one year"],
  ["0 22-4/3 * * *", "steps across the wrap"],
  ["0 24 * * *", "may be either midnight"],
  ["0 0 L * *", "has no equivalent"],
  ["0 0 * * 8", "has no such day"],
  ["0 0 30 February *", "never fires"],
  ["@every 1M", "may be a month"],
  ["@reboot", "has no equivalent"],
  ["", "is empty"],
])("%j stays: it %s", (schedule) => {
  expect(validEquivalent(schedule)).toBeUndefined();
});
