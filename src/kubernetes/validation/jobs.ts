import type { Field } from "../field.ts";
import { matching, qualifiedName } from "./formats.ts";
import type { Refusal, Requirement, Requirements } from "./requirement.ts";
import {
  atLeastOne,
  atMostItems,
  between,
  exactlyOne,
  forbidden,
  missing,
  notFound,
  notNegative,
  oneOf,
  required,
  unique,
  wrong,
} from "./requirement.ts";
import { selectsTemplate } from "./workloads.ts";

function restartPolicy(spec: Field): readonly Refusal[] {
  const [policy, failures] = [spec.get("template.spec.restartPolicy"), spec.at("podFailurePolicy")];
  if (failures.isPresent && policy.text === "OnFailure") return wrong(policy, `\`Never\` beside ${failures}`, failures);
  return [...missing(policy, "in a Job, as `Never` or `OnFailure`"), ...oneOf("Never", "OnFailure")(policy)];
}

function indexes(spec: Field): Refusal[] {
  const [mode, completions] = [spec.at("completionMode"), spec.at("completions")];
  const [perIndex, failed] = [spec.at("backoffLimitPerIndex"), spec.at("maxFailedIndexes")];
  if (mode.or("NonIndexed") === "NonIndexed") {
    const needingIndexes = [perIndex, failed, spec.at("successPolicy")];
    return needingIndexes.flatMap((it) => forbidden(it, `unless ${mode} is \`Indexed\``, mode));
  }
  if (mode.text !== "Indexed") return [];
  // A Job that has neither gets one completion. A CronJob's template gets no defaults.
  const lacksDefault = spec.kind === "CronJob" || spec.at("parallelism").isPresent;
  const isTooMany = (failed.number ?? 0) > (completions.number ?? Infinity);
  return [
    ...(lacksDefault ? missing(completions, `where ${mode} is \`Indexed\``, mode) : []),
    ...between(0, 100_000)(spec.at("parallelism")),
    ...(failed.isPresent ? missing(perIndex, `beside ${failed}`, failed) : []),
    ...(isTooMany ? wrong(failed, `no more than ${completions}`, completions) : []),
  ];
}

function selector(spec: Field): Refusal[] {
  const [given, manual] = [spec.at("selector"), spec.at("manualSelector")];
  if (spec.kind === "CronJob")
    return [given, ...(manual.isTrue ? [manual] : [])].flatMap((it) => forbidden(it, "in a CronJob"));
  if (manual.isTrue) return [...missing(given, `where ${manual} is true`, manual), ...selectsTemplate(spec)];
  const isManual = manual.or("false") !== "false";
  return isManual ? [] : forbidden(given.at("matchLabels"), `unless ${manual} is true`, manual);
}

const replacement: Requirement = (policy) => {
  const failures = (policy.parent as Field).at("podFailurePolicy");
  return failures.isPresent && policy.text === "TerminatingOrFailed"
    ? wrong(policy, `\`Failed\` beside ${failures}`, failures)
    : [];
};

const failsIndex: Requirement = (action) => {
  const perIndex = (action.within("JobSpec") as Field).at("backoffLimitPerIndex");
  return action.text === "FailIndex" ? missing(perIndex, "for the action `FailIndex`", action) : [];
};

const exitCodes: Requirement = (list) =>
  list.members.flatMap((it, index) => {
    if (it.number === 0 && list.parent?.at("operator").text === "In") return wrong(it, "an exit code other than 0");
    const isBefore = (it.number ?? Infinity) < (list.members[index - 1]?.number ?? -Infinity);
    return isBefore ? wrong(it, "exit codes in rising order") : [];
  });

const namesContainer: Requirement = (name) => {
  const pod = (name.within("JobSpec") as Field).get("template.spec");
  return notFound(name, [pod.at("containers"), pod.at("initContainers")], "a container");
};

export const JOBS: Requirements = {
  Job: { spec: required },
  JobSpec: {
    "template.spec.containers": required,
    parallelism: notNegative,
    completions: notNegative,
    activeDeadlineSeconds: notNegative,
    backoffLimit: notNegative,
    backoffLimitPerIndex: notNegative,
    maxFailedIndexes: notNegative,
    ttlSecondsAfterFinished: notNegative,
    podReplacementPolicy: replacement,
    managedBy: matching(/^[a-z\d][-a-z\d.]*\/.+$/, "a domain and a path, such as `example.com/queue`"),
    ".": [restartPolicy, indexes, selector],
  },
  PodFailurePolicy: { rules: atMostItems(20) },
  PodFailurePolicyRule: { action: [required, failsIndex], ".": exactlyOne("onExitCodes", "onPodConditions") },
  PodFailurePolicyOnExitCodesRequirement: {
    operator: required,
    containerName: namesContainer,
    values: [required, unique(), exitCodes],
  },
  PodFailurePolicyOnPodConditionsPattern: {
    type: [required, qualifiedName],
    status: oneOf("True", "False", "Unknown"),
  },
  SuccessPolicy: { rules: required },
  SuccessPolicyRule: { succeededCount: notNegative, ".": atLeastOne("succeededIndexes", "succeededCount") },
  CronJob: { spec: required },
  CronJobSpec: {
    schedule: required,
    "jobTemplate.spec": required,
    startingDeadlineSeconds: notNegative,
    successfulJobsHistoryLimit: notNegative,
    failedJobsHistoryLimit: notNegative,
  },
};
