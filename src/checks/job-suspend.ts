import { Code, type Intent, remove, rename, rewrite, set } from "../edit/intent.ts";
import { isKind, providerAtLeast, type Resource } from "../objects/object.ts";
import { jobSpec } from "../objects/workload.ts";
import { providerSource } from "../providers/kubernetes/evidence.ts";
import { isAtLeast } from "../terraform/versions.ts";
import { code } from "../text/markdown.ts";
import type { Cursor } from "../value/cursor.ts";
import { blockedAt, type Check, type Outcome, type Trap } from "./support/check.ts";
import { keepValues, remedy } from "./support/remedy.ts";

type Way = Pick<Trap, "message" | "fixes">;

const MANIFEST_WAY =
  "To suspend it for real, write the Job as a `kubernetes_manifest` with the `foregroundDeletion` finalizer and `spec.template.metadata.labels` in `computed_fields`.";

export const jobSuspend: Check<Resource> = {
  id: "job-suspend",
  severity: "error",
  summary: "`suspend` on a typed Job, or a suspended Job that Terraform waits for",
  forms: ["typed", "manifest", "kubectl"],
  supersedes: ["unsupported-field"],
  evidence: [providerSource("kubernetes/schema_job_spec.go")],
  proofs: ["delete-line", "move-to-cron-job", "parallelism-zero"],
  includesDormant: true,

  *inspect(object, { kubernetes }) {
    const place = jobSpec(object)?.field("suspend");
    if (!place) return;
    if (object.form !== "typed") {
      // Older servers drop the field, and the Job runs.
      if (isKind(object, "Job") && !object.dormant && isAtLeast(kubernetes, "1.22")) yield* awaited(object, place);
    } else if (place.hasKey) {
      const { message, fixes = [] } = wayOut(object, place);
      yield {
        problem: "unsupported",
        stopsPlan: true,
        place,
        title: "The provider has no `suspend` for Jobs",
        message: `Kubernetes has this field and the provider does not, so \`terraform validate\` fails. ${message}`,
        assumed: undefined,
        fixes,
      };
    }
  },
};

function wayOut(object: Resource, suspend: Cursor): Way {
  const deletion = remedy("delete-line", "Delete the line", [remove(suspend)]);
  if (/^(false|null|"false")$/.test(suspend.written ?? ""))
    return { message: "It asks for the default, so the line can go.", fixes: deletion };
  if (isKind(object, "Job")) return holdWithoutPods(object, suspend);
  const own = object.body.get("spec.suspend");
  if (own.written === suspend.written)
    return { message: "The CronJob's own `suspend` says the same, so the line can go.", fixes: deletion };
  const message =
    "The CronJob's own `spec` takes `suspend`. There it pauses the schedule, so no Jobs are created, rather than suspended ones.";
  const move = [
    remove(suspend),
    set(own, new Code(suspend.written ?? ""), { before: object.body.get("spec.job_template").entry }),
  ];
  return {
    message,
    fixes: own.hasKey || !isOneLine(suspend) ? [] : remedy("move-to-cron-job", "Suspend the CronJob instead", move),
  };
}

function holdWithoutPods(job: Resource, suspend: Cursor): Way {
  if (!providerAtLeast(job, "2.5.1"))
    return { message: "From provider 2.5.1, `parallelism = 0` holds a Job without Pods." };
  const deadline = job.body.get("spec.active_deadline_seconds");
  if (!deadline.isAbsent) {
    return {
      message: `\`parallelism = 0\` is no way out here: \`active_deadline_seconds\` would run on, and fail the Job. ${MANIFEST_WAY}`,
    };
  }
  const [parallelism, wait] = [job.body.get("spec.parallelism"), job.body.field("wait_for_completion")];
  const running = parallelism.written ?? "1";
  const isAlways = /^"?true"?$/.test(suspend.written ?? "");
  const resumes = isAlways
    ? `setting it to ${code(running)} starts the Job in place`
    : "the Job starts in place once the condition is false";
  const message = `\`parallelism = 0\` holds the Job without Pods, and ${resumes}. It needs \`wait_for_completion = false\`, or the apply waits until it times out.`;
  if (!suspend.entry || suspend.isAbsent || !isOneLine(suspend) || !isOneLine(parallelism)) return { message };

  const operand = (text: string): string => (text.includes("?") ? `(${text})` : text);
  const value = isAlways ? "0" : `${operand(suspend.written ?? "")} ? 0 : ${operand(running)}`;
  const intents: Intent[] = parallelism.hasKey
    ? [remove(suspend), set(parallelism, new Code(value))]
    : [rename(suspend, "parallelism"), rewrite(suspend.entry.value, value, suspend)];
  if (wait.written !== "false") intents.push(set(wait, false, { before: job.body.field("spec").entry }));
  return {
    message,
    fixes: remedy("parallelism-zero", "Hold the Job with `parallelism = 0`", intents, {
      premises: keepValues(deadline),
    }),
  };
}

function isOneLine(place: Cursor): boolean {
  return !place.written?.includes("\n");
}

function* awaited({ arguments: own, form }: Resource, suspend: Cursor): Generator<Outcome> {
  const wait = form === "kubectl" ? "wait_for" : "wait";
  const conditions = own.select(`${wait}.condition.*`).filter((it) => it.field("status").string !== "False");
  const fields = [
    ...[...own.get("wait.fields").fields(), ...own.get("wait_for.fields").fields()].map(({ step }) => step),
    ...own.select("wait_for.field.*.key").map(({ string }) => string),
  ];
  const awaitsEnd =
    conditions.some((it) => /^(Complete|SuccessCriteriaMet)$/.test(it.field("type").string ?? "")) ||
    fields.some((it) => /^status\.(succeeded|completionTime)$/.test(String(it)));
  if (!awaitsEnd && own.get("wait.rollout").boolean !== true) return;
  yield* blockedAt(suspend);
  if (suspend.boolean !== true) return;
  const harm = awaitsEnd
    ? "A suspended Job never completes, so the apply times out and leaves a Job that the next apply stumbles on."
    : "A Job has no rollout status, so the apply fails.";
  yield {
    problem: "awaited",
    place: suspend,
    title: "Terraform waits for a Job that is suspended",
    message: `${harm} Remove the resource's \`${wait}\` while the Job is suspended, or wait for the condition \`Suspended\`.`,
  };
}
