import { code } from "../../text/markdown.ts";
import type { Field } from "../field.ts";
import { amountOf, countOrPercent, dnsLabel } from "./formats.ts";
import { labels } from "./metadata.ts";
import type { Refusal, Requirement, Requirements } from "./requirement.ts";
import { atMostOne, forbidden, missing, notBlank, notNegative, oneOf, required, when, wrong } from "./requirement.ts";

function labelsMatch(wanted: Field, given: Field): Refusal[] {
  return wanted.members.flatMap((it) => {
    const label = given.at(String(it.step));
    const differs = label.text !== undefined && it.text !== undefined && label.text !== it.text;
    if (!it.isPresent || !(differs || label.isAbsent)) return [];
    const found = differs ? `has ${code(label.text ?? "")}` : "lacks it";
    return [unmatched(it, `needs the same label in the Pod template, which ${found}`, label)];
  });
}

function unmatched(field: Field, demand: string, ...others: readonly Field[]): Refusal {
  return { field, problem: "conflict", demand, others };
}

function expressionMatches(expression: Field, given: Field): Refusal[] {
  const [key, operator, values] = [expression.at("key"), expression.at("operator"), expression.at("values")];
  const label = key.text ? given.at(key.text) : undefined;
  if (!label) return [];
  const isAmong = label.text !== undefined && values.members.some((it) => it.text === label.text);
  const isOutside =
    label.text !== undefined &&
    values.isComplete &&
    values.members.every((it) => (it.text ?? label.text) !== label.text);
  const fails = {
    In: label.isAbsent || isOutside,
    NotIn: isAmong,
    Exists: label.isAbsent,
    DoesNotExist: label.isPresent,
  }[operator.text as "In"];
  return fails === true ? [unmatched(key, "needs the Pod template's labels to match it", label, operator, values)] : [];
}

export function selectsTemplate(spec: Field): Refusal[] {
  const [selector, given] = [spec.at("selector"), spec.get("template.metadata.labels")];
  return [
    ...labelsMatch(selector.at("matchLabels"), given),
    ...selector.select("matchExpressions.*").flatMap((it) => expressionMatches(it, given)),
  ].slice(0, 1);
}

const selectsSomething: Requirement = (selector) =>
  selector.at("matchLabels").isUnset && selector.at("matchExpressions").isUnset
    ? [{ field: selector, problem: "missing", demand: "needs a selector that names a label of the Pod template" }]
    : [];

const LONG_RUNNING = {
  "template.spec.containers": required,
  "template.spec.restartPolicy": oneOf("Always"),
  "template.spec.activeDeadlineSeconds": (it: Field) => forbidden(it, "in Pods that are meant to keep running"),
  replicas: notNegative,
  minReadySeconds: notNegative,
};
const SELECTING = { ...LONG_RUNNING, selector: selectsSomething, ".": selectsTemplate };

function onlyWhenRolling(strategy: Field): Refusal[] {
  const type = strategy.at("type");
  const isOther = type.text === "Recreate" || type.text === "OnDelete";
  return isOther ? forbidden(strategy.at("rollingUpdate"), `where ${type} is \`${type.text}\``, type) : [];
}

function bounds(rolling: Field, surgeDefault: number, mayHaveBoth: boolean): Refusal[] {
  const [surge, unavailable] = [rolling.at("maxSurge"), rolling.at("maxUnavailable")];
  const up = surge.isAbsent ? surgeDefault : amountOf(surge);
  const down = unavailable.isAbsent ? 1 : amountOf(unavailable);
  if (up === 0 && down === 0) return wrong(unavailable, `more than 0 while ${surge} is 0`, surge);
  return up && down && !mayHaveBoth ? wrong(surge, `0 unless ${unavailable} is set to 0`, unavailable) : [];
}

const deadline: Requirement = (spec) => {
  const [limit, ready] = [spec.at("progressDeadlineSeconds"), spec.at("minReadySeconds")];
  if (!(Number(limit.or("600")) <= Number(ready.or("0")))) return [];
  return limit.place.isAbsent
    ? wrong(ready, `less than ${limit}, which is 600 by default`, limit)
    : wrong(limit, `more than ${ready}`, ready);
};

const controllerSelector: Requirement = (spec) => {
  const [selector, given] = [spec.at("selector"), spec.get("template.metadata.labels")];
  return [
    ...(given.isUnset ? missing(selector) : []),
    ...labels(selector),
    ...labelsMatch(selector, given).slice(0, 1),
  ];
};

const rolls = (it: Field): boolean => it.parent?.at("type").or("RollingUpdate") === "RollingUpdate";
const RETENTION = oneOf("Retain", "Delete");

export const WORKLOADS: Requirements = {
  Deployment: { spec: required },
  DeploymentSpec: { ...SELECTING, revisionHistoryLimit: notNegative, ".": [selectsTemplate, deadline] },
  DeploymentStrategy: { ".": onlyWhenRolling },
  RollingUpdateDeployment: {
    maxSurge: countOrPercent(),
    maxUnavailable: countOrPercent(100),
    ".": (it) => bounds(it, 1, true),
  },
  ReplicaSet: { spec: required },
  ReplicaSetSpec: SELECTING,
  ReplicationController: { spec: required },
  ReplicationControllerSpec: { ...LONG_RUNNING, ".": controllerSelector },
  DaemonSet: { spec: required },
  DaemonSetSpec: { ...SELECTING, revisionHistoryLimit: notNegative },
  RollingUpdateDaemonSet: {
    ".": when(rolls, (it) => [
      ...countOrPercent(100)(it.at("maxUnavailable")),
      ...(it.isSince("1.22") ? [...countOrPercent(100)(it.at("maxSurge")), ...bounds(it, 0, false)] : []),
    ]),
  },
  StatefulSet: { spec: required },
  StatefulSetSpec: {
    ...SELECTING,
    serviceName: when((it) => it.isSince("1.33"), dnsLabel),
    "ordinals.start": notNegative,
    "volumeClaimTemplates.*.metadata.name": required,
    "volumeClaimTemplates.*.spec": when((it) => it.isSince("1.34"), required),
  },
  StatefulSetUpdateStrategy: { ".": onlyWhenRolling, "rollingUpdate.partition": notNegative },
  StatefulSetPersistentVolumeClaimRetentionPolicy: { whenDeleted: RETENTION, whenScaled: RETENTION },
  PodDisruptionBudgetSpec: {
    minAvailable: countOrPercent(100),
    maxUnavailable: countOrPercent(100),
    unhealthyPodEvictionPolicy: notBlank,
    ".": atMostOne("minAvailable", "maxUnavailable"),
  },
};
