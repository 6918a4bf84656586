import {
  Code,
  type Intent,
  isLiteral,
  type NewValue,
  Obstacle,
  rename,
  rewrite,
  set,
  setLiteral,
} from "../edit/intent.ts";
import { nextRuns } from "../kubernetes/cron/next-runs.ts";
import { isValidZone, nearestZone, splitZonePrefix, type ZonePrefix } from "../kubernetes/cron/zone.ts";
import { cronSpec, isPlaceholder } from "../objects/cron-job.ts";
import { appliesServerSide } from "../objects/forms.ts";
import { isDormant, type KubeObject, providerAtLeast } from "../objects/object.ts";
import { api } from "../objects/view.ts";
import { providerSource } from "../providers/kubernetes/evidence.ts";
import { textOf } from "../source/file.ts";
import { isAtLeast } from "../terraform/versions.ts";
import { code, listed } from "../text/markdown.ts";
import type { Cursor } from "../value/cursor.ts";
import { hasHole } from "../value/unknown.ts";
import { blockedAt, type Check, type Outcome, type Trap } from "./support/check.ts";
import { keepValues, remedy } from "./support/remedy.ts";

const SPELLINGS = ["timezone", "timeZone", "time_zone"];

/** One CronJob, and whether it can have a zone at all. */
interface Subject {
  readonly object: KubeObject;
  readonly kubernetes: string;
  readonly now: Date;
  readonly schedule: Cursor;
  readonly zone: Cursor;
  /** Why the zone field cannot be used, as a sentence. */
  readonly obstacle: string | undefined;
}

export const cronTz: Check = {
  id: "cron-tz",
  severity: "error",
  summary: "A time zone in the schedule, in a misspelt or missing field, or with a name that is refused",
  forms: ["typed", "manifest", "kubectl", "yaml"],
  supersedes: ["unsupported-field", "unknown-field"],
  evidence: [providerSource("kubernetes/validators.go"), providerSource("kubernetes/schema_cron_job_spec_v1.go")],
  proofs: ["move-prefix", "rename-field", "respell-zone"],
  includesDormant: true,

  *inspect(object, { kubernetes, now }) {
    const spec = cronSpec(object);
    if (!spec) return;
    const zone = api(object, spec).get("timeZone");
    const subject = {
      object,
      kubernetes,
      now,
      schedule: spec.field("schedule"),
      zone,
      obstacle: obstacleFor(object, kubernetes),
    };
    yield* prefixed(subject);
    for (const name of SPELLINGS)
      if (name !== zone.step && spec.field(name).hasKey) yield misspelt(subject, spec.field(name));
    if (zone.hasKey) yield* zoneField(subject);
  },
};

function obstacleFor(object: KubeObject, kubernetes: string): string | undefined {
  if (object.form === "typed" && object.type === "kubernetes_cron_job") {
    return "`kubernetes_cron_job` has no time zone argument; `kubernetes_cron_job_v1` has `timezone`.";
  }
  if (object.form === "typed" && !providerAtLeast(object, "2.18")) {
    return `\`timezone\` needs provider 2.18 or later, and this is ${code(object.providerVersion)}.`;
  }
  if (object.apiVersion === "batch/v1beta1")
    return "`batch/v1beta1` never stores `timeZone`; `batch/v1` does from Kubernetes 1.25.";
  return isAtLeast(kubernetes, "1.25")
    ? undefined
    : `Kubernetes stores a time zone only from 1.25, and this is ${kubernetes}.`;
}

function* prefixed(subject: Subject): Generator<Outcome> {
  const { object, kubernetes, now, schedule, zone, obstacle } = subject;
  const found = splitZonePrefix(schedule.string ?? schedule.unknown?.text ?? "");
  if (!found) return yield* blockedAt(schedule);
  if (isDormant(object) && (schedule.assumed || schedule.unknown)) return;
  const clashes = zone.isKnown && !obstacle;
  const isAccepted =
    object.form !== "typed" && isAtLeast(kubernetes, "1.22") && !isAtLeast(kubernetes, "1.29") && !clashes;
  let harm = `Kubernetes ${kubernetes} refuses a time zone prefix in the schedule of a new CronJob, or one that an update adds.`;
  if (isAccepted)
    harm = `Kubernetes ${kubernetes} still accepts a time zone prefix, but from 1.29 such a CronJob cannot be created.`;
  if (object.form === "typed") harm = "The provider refuses a schedule with a time zone prefix, so the plan fails.";

  const isOpen = hasHole(found.zone) || isPlaceholder(object, schedule);
  const name = isOpen || isValidZone(found.zone) ? found.zone : nearestZone(found.zone);
  const field = code(String(zone.step));
  const contradicts = !zone.isAbsent && zone.string !== name;
  let way = `Put the zone in ${field} instead.${name && !isOpen ? runsIn(found.rest, name, now) : ""}`;
  if (contradicts) way = `${field} is set as well: remove the prefix, and keep the zone that is meant there.`;
  if (!name)
    way = `Remove it and set ${field} to an IANA name such as \`Europe/Oslo\`: the field refuses ${code(found.zone)}.`;
  if (obstacle) way = `${obstacle} Until that changes, write the schedule in the cluster's own time zone.`;
  const canMove = name !== undefined && !obstacle && !contradicts;
  yield {
    problem: "prefix",
    place: schedule,
    severity: isAccepted ? "warning" : "error",
    stopsPlan: object.form === "typed" && !schedule.variesWith,
    title: "The time zone does not belong in the schedule",
    message: `${harm} ${way}`,
    fixes: canMove
      ? remedy("move-prefix", `Move the zone to ${field}`, movePrefix(subject, { ...found, zone: name }), {
          premises: keepValues(zone),
        })
      : [],
  };
}

function runsIn(schedule: string, zone: string, now: Date): string {
  const runs = hasHole(schedule) ? [] : nextRuns(schedule, zone, now, 3);
  return runs.length > 0 ? ` The next runs are then at ${listed(runs)} in ${code(zone)}.` : "";
}

function movePrefix({ object, schedule, zone }: Subject, found: ZonePrefix): (Intent | Obstacle)[] {
  const setZone = (value: NewValue): Intent[] => (zone.isAbsent ? [set(zone, value, { after: schedule.entry })] : []);
  if (isLiteral(schedule) || isPlaceholder(object, schedule))
    return [setLiteral(schedule, found.rest), ...setZone(found.zone)];
  // The parts of a template move as they are written.
  const { entry } = schedule;
  const [, written, rest] =
    /^"(?:CRON_)?TZ=((?:\$\{[^{}]*\}|[^\s$%"\\])+) +(.+)"$/.exec(entry ? textOf(entry.value) : "") ?? [];
  if (!entry || !written || !rest) return [new Obstacle("the schedule is computed, and not written out")];
  const isHcl = entry.style?.startsWith("hcl");
  const expression = (text: string): string => (isHcl && /^\$\{([^{}]*)\}$/.exec(text)?.[1]?.trim()) || `"${text}"`;
  return [
    rewrite(entry.value, expression(rest), schedule),
    ...setZone(isHcl ? new Code(expression(written)) : written),
  ];
}

function misspelt({ object, zone, schedule, obstacle, now }: Subject, place: Cursor): Trap {
  const [wrong, right] = [code(String(place.step)), code(String(zone.step))];
  const harm =
    object.form === "typed"
      ? `The provider has no argument ${wrong}, so \`terraform validate\` fails.`
      : `A CronJob has no field ${wrong}: it is refused, or dropped so that the job runs in the cluster's time zone.`;
  const name = place.string !== undefined && !isValidZone(place.string) ? nearestZone(place.string) : undefined;
  const intents = [rename(place, String(zone.step)), ...(name ? [setLiteral(place, name)] : [])];
  return {
    problem: "misspelt",
    stopsPlan: object.form === "typed",
    place,
    title: obstacle ? "This CronJob cannot have a time zone" : `The time zone is spelt ${right} here`,
    message: `${harm} ${obstacle ?? `Write ${right}.${runsIn(schedule.string ?? "", name ?? place.string ?? "", now)}`}`,
    assumed: undefined,
    fixes: obstacle || zone.hasKey ? [] : remedy("rename-field", `Rename it to ${right}`, intents),
  };
}

function* zoneField({ object, zone, schedule, obstacle, now }: Subject): Generator<Outcome> {
  const isUnsupported =
    object.form === "typed" && (object.type === "kubernetes_cron_job" || !providerAtLeast(object, "2.18"));
  const isUnset = zone.isAbsent || (object.form === "typed" && zone.string === "");
  if (!isUnsupported && (isUnset || isDormant(object))) return;
  if (obstacle) {
    const isDropped = !isUnsupported && !appliesServerSide(object);
    const harm = isDropped
      ? "The zone is dropped without an error, and the job runs in the cluster's time zone."
      : "Terraform fails on it.";
    return yield {
      problem: "no-zone-field",
      stopsPlan: isUnsupported,
      place: zone,
      severity: isDropped ? "warning" : "error",
      title: "This CronJob cannot have a time zone",
      message: `${obstacle} ${harm} Until that changes, remove the field and write the schedule in the cluster's own time zone.`,
      assumed: undefined,
    };
  }
  yield* blockedAt(zone);
  if (zone.string === undefined || isValidZone(zone.string) || isPlaceholder(object, zone)) return;
  const name = nearestZone(zone.string);
  const way = name
    ? `Write ${code(name)}.${runsIn(schedule.string ?? "", name, now)}`
    : "Use an IANA name such as `Europe/Oslo` or `UTC`.";
  yield {
    problem: "unknown-zone",
    place: zone,
    title: "The API server refuses this time zone",
    message: `${code(zone.string)} is no name in the time zone database, so the apply fails. ${way}`,
    fixes: name ? remedy("respell-zone", `Write ${code(name)}`, [setLiteral(zone, name)]) : [],
  };
}
