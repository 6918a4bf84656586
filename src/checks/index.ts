import type { Check } from "./check.ts";
import { cronSchedule } from "./cron-schedule.ts";
import { cronTz } from "./cron-tz.ts";
import { deletePropagation } from "./delete-propagation.ts";
import { jobSuspend } from "./job-suspend.ts";
import { changeChecks } from "./lists/change.ts";
import { otherChecks } from "./lists/other.ts";
import { tableChecks } from "./lists/table.ts";
import { manifestStatus } from "./manifest-status.ts";
import { resourcesRemoval } from "./resources-removal.ts";

/** Sorted by id. */
export const checks: readonly Check[] = [
  cronSchedule,
  cronTz,
  deletePropagation,
  jobSuspend,
  manifestStatus,
  resourcesRemoval,
  ...changeChecks,
  ...tableChecks,
  ...otherChecks,
].sort((a, b) => (a.id < b.id ? -1 : 1));
