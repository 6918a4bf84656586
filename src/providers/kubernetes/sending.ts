import type { Field } from "../../kubernetes/field.ts";

// Both tables go by the type and field of Kubernetes' API, and hold only what bears on whether the server takes an object.

const beside = (field: Field, name: string): string | undefined => field.parent?.at(name).text;
const isIndexed = (field: Field): boolean => beside(field, "completionMode") === "Indexed";
const isJob = (field: Field): boolean => field.within("JobSpec") !== undefined;

/** What the provider sends for an argument that is left out, where the server would choose otherwise or has no default. */
export const SENT_WHEN_UNSET: Readonly<Record<string, string | ((field: Field) => string | undefined)>> = {
  "HPAScalingRules.selectPolicy": "",
  "HTTPIngressPath.pathType": "ImplementationSpecific",
  "JobSpec.backoffLimitPerIndex": (it) => (isIndexed(it) ? "0" : undefined),
  "JobSpec.completions": "1",
  "PodSpec.restartPolicy": (it) => (isJob(it) ? "Never" : undefined),
  "SeccompProfile.type": "Unconfined",
  "Subject.namespace": "default",
  "TopologySpreadConstraint.maxSkew": "1",
  "TopologySpreadConstraint.whenUnsatisfiable": "DoNotSchedule",
};

/** Undefined if that rests on an unknown. */
type Test = (field: Field) => boolean | undefined;

function unless(name: string, value: string): Test {
  return (field) => {
    const text = field.parent?.at(name).or("");
    return text === undefined ? undefined : text !== value;
  };
}

const belowOne: Test = ({ place }) => (place.number ?? 1) < 1;
const isZero: Test = ({ place }) => place.number === 0;
const either =
  (first: Test, second: Test): Test =>
  (field) =>
    first(field) || second(field);

/** When the provider leaves out what is written. */
export const LEFT_OUT: Readonly<Record<string, Test>> = {
  "CronJobSpec.startingDeadlineSeconds": belowOne,
  "HorizontalPodAutoscalerSpec.minReplicas": belowOne,
  "autoscaling.v1.HorizontalPodAutoscalerSpec.minReplicas": belowOne,
  "autoscaling.v1.HorizontalPodAutoscalerSpec.targetCPUUtilizationPercentage": belowOne,
  "JobSpec.backoffLimitPerIndex": unless("completionMode", "Indexed"),
  "JobSpec.maxFailedIndexes": unless("completionMode", "Indexed"),
  "MetricTarget.averageUtilization": either(belowOne, unless("type", "Utilization")),
  "MetricTarget.averageValue": either(isZero, unless("type", "AverageValue")),
  "MetricTarget.value": either(isZero, unless("type", "Value")),
  "NetworkPolicyPort.endPort": isZero,
  "SeccompProfile.localhostProfile": unless("type", "Localhost"),
  "ServiceSpec.allocateLoadBalancerNodePorts": unless("type", "LoadBalancer"),
  "ServiceSpec.loadBalancerClass": unless("type", "LoadBalancer"),
};

/** The provider takes these as octal text. */
export const MODE: RegExp = /\.(defaultMode|mode)$/;
