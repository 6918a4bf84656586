import { setLiteral } from "../edit/intent.ts";
import { validEquivalent } from "../kubernetes/cron/equivalent.ts";
import { neverFires, scheduleProblem } from "../kubernetes/cron/schedule.ts";
import { splitZonePrefix } from "../kubernetes/cron/zone.ts";
import { cronSpec, isPlaceholder } from "../objects/cron-job.ts";
import { isDormant } from "../objects/object.ts";
import { providerSource } from "../providers/kubernetes/evidence.ts";
import { code } from "../text/markdown.ts";
import type { Cursor } from "../value/cursor.ts";
import { blockedAt, type Check } from "./support/check.ts";
import { remedy } from "./support/remedy.ts";

export const cronSchedule: Check = {
  id: "cron-schedule",
  severity: "error",
  summary: "A schedule that is refused, or that never fires",
  forms: ["typed", "manifest", "kubectl", "yaml"],
  supersedes: ["invalid-object"],
  evidence: [providerSource("kubernetes/validators.go")],
  proofs: ["equivalent", "never-fires", "refused"],
  includesDormant: true,

  *inspect(object) {
    const place = cronSpec(object)?.field("schedule");
    if (!place) return;
    yield* blockedAt(place);
    if (place.string === undefined || isPlaceholder(object, place)) return;
    // A block with no instances meets only `terraform validate`, which does not read variables.
    if (isDormant(object) && place.assumed) return;
    const { prefix, rest: schedule } = splitZonePrefix(place.string) ?? { prefix: "", rest: place.string };
    const cause = scheduleProblem(schedule);
    if (cause) {
      const equivalent = validEquivalent(schedule);
      const refuser = object.form === "typed" ? "The provider" : "The API server";
      const way = equivalent
        ? `${code(equivalent)} fires at the same times.`
        : "Kubernetes takes five fields (minute, hour, day, month, weekday) or a descriptor such as `@daily`.";
      yield {
        problem: "refused",
        place,
        stopsPlan: object.form === "typed" && !place.variesWith,
        title: "This schedule is refused",
        message: `${refuser} refuses ${code(schedule)}: ${cause}. ${way}`,
        fixes: equivalent
          ? remedy("equivalent", `Write ${code(equivalent)}`, [setLiteral(place, prefix + equivalent)])
          : [],
      };
    } else if (neverFires(schedule) && !isDormant(object) && !isMeantNotToRun(place)) {
      yield {
        problem: "never-fires",
        place,
        severity: "warning",
        title: "This schedule never fires",
        message: `${code(schedule)} is accepted, but no date matches it, so the CronJob never runs. Correct the day or month; if it is meant to be started by hand only, set \`suspend\` to true.`,
      };
    }
  },
};

/** February 31 is a well-known way to keep a CronJob for starting by hand, and people who use it tend to say so. */
function isMeantNotToRun(schedule: Cursor): boolean {
  if (schedule.parent?.field("suspend").boolean === true) return true;
  return [schedule.span, schedule.value?.at].some((span) => {
    const line = span?.file.lineAt(span.start) ?? 0;
    return [line - 1, line].some(
      (it) => it > 0 && /(#|\/\/).*(never|disabl|manual|on.demand|by hand)/i.test(span?.file.line(it) ?? ""),
    );
  });
}
