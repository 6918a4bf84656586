import type { Field } from "../field.ts";
import { dnsLabel, holds, matching, PATH_SEGMENT } from "./formats.ts";
import type { Refusal, Requirement, Requirements } from "./requirement.ts";
import {
  atLeast,
  atLeastOne,
  atMostOne,
  between,
  forbidden,
  missing,
  notBlank,
  oneOf,
  required,
  when,
  wrong,
} from "./requirement.ts";
import { CONTAINER_RESOURCE, positiveQuantity } from "./resources.ts";

const SOURCES = ["Resource", "ContainerResource", "Pods", "Object", "External"];
const fieldOfSource = (type: string): string => type.charAt(0).toLowerCase() + type.slice(1);

function replicas(spec: Field): Refusal[] {
  const [least, most] = [spec.at("minReplicas"), spec.at("maxReplicas")];
  // A feature gate lets these metrics scale to zero.
  const mayBeZero =
    least.number === 0 && spec.select("metrics.*.type").some(({ text }) => !/Resource|Pods/.test(text ?? ""));
  return [
    ...atLeast(1)(least).map((it) => ({ ...it, isByDefault: mayBeZero })),
    ...((most.number ?? Infinity) < (least.number ?? 1)
      ? wrong(most, least.number ? `at least the ${least.number} of ${least}` : "1 or more", least)
      : []),
  ];
}

function hasGroup(target: Field): Refusal[] {
  const [version, kind] = [target.at("apiVersion"), target.at("kind")];
  if (!target.isSince("1.34") || !kind.text || kind.text === "ReplicationController") return [];
  const lacksGroup = version.text !== undefined && !/^[^/]+\/[^/]*$/.test(version.text);
  return lacksGroup ? wrong(version, "a group and a version, such as `apps/v1`", kind) : missing(version, "", kind);
}

const metricSource: Requirement = (metric) => {
  const type = metric.at("type");
  if (!SOURCES.includes(type.text ?? "")) return [];
  return SOURCES.flatMap((name) =>
    (name === type.text ? missing : forbidden)(
      metric.at(fieldOfSource(name)),
      `where ${type} is \`${type.text}\``,
      type,
    ),
  );
};

const usage = [atLeastOne("averageUtilization", "averageValue"), atMostOne("averageUtilization", "averageValue")];
const SPEC = { maxReplicas: required, scaleTargetRef: [required, hasGroup], ".": replicas };
const REFERENCE = {
  apiVersion: when((it) => it.isSince("1.34"), matching(/^[^/]*\/?[^/]*$/, "a group and a version, such as `apps/v1`")),
  kind: [required, holds(PATH_SEGMENT)],
  name: [required, holds(PATH_SEGMENT)],
};

export const AUTOSCALING: Requirements = {
  HorizontalPodAutoscaler: { spec: required },
  HorizontalPodAutoscalerSpec: SPEC,
  CrossVersionObjectReference: REFERENCE,
  "autoscaling.v1.HorizontalPodAutoscaler": { spec: required },
  "autoscaling.v1.HorizontalPodAutoscalerSpec": { ...SPEC, targetCPUUtilizationPercentage: atLeast(1) },
  "autoscaling.v1.CrossVersionObjectReference": REFERENCE,
  MetricSpec: { type: [required, oneOf(...SOURCES)], ".": metricSource },
  ResourceMetricSource: { name: required, target: usage },
  ContainerResourceMetricSource: {
    name: [required, holds(CONTAINER_RESOURCE)],
    container: [required, dnsLabel],
    target: usage,
  },
  PodsMetricSource: { metric: required, "target.averageValue": required },
  ObjectMetricSource: { metric: required, describedObject: required, target: atLeastOne("value", "averageValue") },
  ExternalMetricSource: {
    metric: required,
    target: [atLeastOne("value", "averageValue"), atMostOne("value", "averageValue")],
  },
  MetricIdentifier: { name: [required, holds(PATH_SEGMENT)] },
  MetricTarget: {
    type: [required, oneOf("Utilization", "Value", "AverageValue")],
    value: positiveQuantity,
    averageValue: positiveQuantity,
    averageUtilization: atLeast(1),
  },
  HPAScalingRules: {
    stabilizationWindowSeconds: between(0, 3600),
    selectPolicy: [oneOf("Max", "Min", "Disabled"), notBlank],
    policies: when((it) => it.isPresent, required),
  },
  HPAScalingPolicy: {
    type: [required, oneOf("Pods", "Percent")],
    value: [required, atLeast(1)],
    periodSeconds: [required, between(1, 1800)],
  },
};
