import { describe, expect, test } from "vitest";
import observed from "../../fixtures/schedules.json" with { type: "json" };
import { neverFires, scheduleProblem } from "../../src/kubernetes/cron/schedule.ts";

describe("scheduleProblem", () => {
  test.each(observed)("agrees with the provider on $schedule", ({ schedule, accepted }) => {
    expect(scheduleProblem(schedule) === undefined).toBe(accepted);
  });

  test.each([
    ["0 0 * * 7", "the weekday is 7, and Kubernetes takes 0 to 6, with Sunday as 0"],
    ["0 22-2 * * *", "the hour range runs from 22 back to 2"],
    ["0 0 3 * * *", "it has 6 fields"],
    ["0 0 L * *", "the day of the month uses one of `L`"],
    ["*/0 * * * *", "the minute has a step of 0"],
    ["@every 1d", "takes a duration"],
    ["@reboot", "the only shorthands are"],
    ["0 3 * * * TZ=UTC", "a time zone cannot be part of it"],
    [" ", "it is empty"],
  ])("explains %j", (schedule, reason) => {
    expect(scheduleProblem(schedule)).toContain(reason);
  });

  test.each(["<b> * * * *", "@<b>", "@every <b>", "<b>"])("does not quote %j", (schedule) => {
    expect(scheduleProblem(schedule)).not.toContain("<b>");
  });
});

describe("neverFires", () => {
  test.each(["0 0 30 2 *", "0 0 31 4,6 ?", "0 0 30,31 FEB */1", ", * * * *", "0 0 * * ,"])("%j", (schedule) => {
    expect(neverFires(schedule)).toBe(true);
  });

  test.each(["0 0 29 2 *", "0 0 30 2 MON", "0 0 30 2 */2", "0 0 30 2 0-6", "0 0 31 2,3 *", "@every 5m", "0 0 32 2 *"])(
    "not %j",
    (schedule) => {
      expect(neverFires(schedule)).toBe(false);
    },
  );
});
