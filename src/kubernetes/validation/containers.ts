import type { Field } from "../field.ts";
import { isBeyondTables } from "../release.ts";
import { dnsLabel, holds, matching, PORT_NAME, portNumber, portNumberOrName } from "./formats.ts";
import type { Refusal, Requirement, Requirements } from "./requirement.ts";
import {
  atLeast,
  exactlyOne,
  forbidden,
  missing,
  notNegative,
  oneOf,
  required,
  unique,
  unlessZero,
  when,
  wrong,
} from "./requirement.ts";

const PROBES = ["livenessProbe", "readinessProbe", "startupProbe"];

/** Of a Pod's spec. */
export function containersOf(spec: Field): Field[] {
  return [...spec.at("containers").members, ...spec.at("initContainers").members];
}

const byRole: Requirement = (container) => {
  const policy = container.at("restartPolicy");
  const isLoosened = isBeyondTables(container.sender.release);
  if (container.parent?.step !== "initContainers")
    return isLoosened ? [] : forbidden(policy, "outside an init container");
  if (!policy.isUnset) return isLoosened ? [] : oneOf("Always")(policy);
  return [...PROBES, "lifecycle", "resizePolicy"].flatMap((name) =>
    forbidden(container.at(name), `in an init container, unless its ${policy} is \`Always\``, policy),
  );
};

const succeedsAtOnce: Requirement = (threshold) =>
  (threshold.number ?? 1) > 1 ? wrong(threshold, "1 in a liveness or startup probe") : [];

function sleepsWithinGrace(seconds: Field): Refusal[] {
  const grace = seconds.within("PodSpec")?.at("terminationGracePeriodSeconds");
  const isLonger = (seconds.number ?? 0) > Number(grace?.or("30"));
  return grace && isLonger ? wrong(seconds, `no more than ${grace}, which is 30 by default`, grace) : [];
}

const notZero: Requirement = (port) => (port.number === 0 ? wrong(port, "a number from 1 to 65535") : missing(port));

export const CONTAINERS: Requirements = {
  Container: {
    name: [required, dnsLabel],
    image: [required, when(({ kind }) => kind === "Pod", matching(/^\S(.*\S)?$/s, "an image with no blank around it"))],
    ports: unique("name"),
    "livenessProbe.successThreshold": succeedsAtOnce,
    "startupProbe.successThreshold": succeedsAtOnce,
    "readinessProbe.terminationGracePeriodSeconds": (it) => forbidden(it, "in a readiness probe"),
    resizePolicy: unique("resourceName"),
    ".": byRole,
  },
  ContainerPort: { name: holds(PORT_NAME), containerPort: [notZero, portNumber], hostPort: unlessZero(portNumber) },
  ContainerResizePolicy: {
    resourceName: [required, oneOf("cpu", "memory")],
    restartPolicy: [required, oneOf("NotRequired", "RestartContainer")],
  },
  Probe: {
    ".": exactlyOne("exec", "httpGet", "tcpSocket", "grpc"),
    initialDelaySeconds: notNegative,
    timeoutSeconds: notNegative,
    periodSeconds: notNegative,
    successThreshold: notNegative,
    failureThreshold: notNegative,
    terminationGracePeriodSeconds: atLeast(1),
  },
  LifecycleHandler: { ".": exactlyOne("exec", "httpGet", "tcpSocket", "sleep") },
  ExecAction: { command: required },
  HTTPGetAction: { port: [required, portNumberOrName] },
  HTTPHeader: { name: [required, matching(/^[-a-z\d]+$/i, "a header name of letters, digits and `-`")] },
  TCPSocketAction: { port: [required, portNumberOrName] },
  GRPCAction: { port: [required, portNumber] },
  SleepAction: { seconds: [notNegative, sleepsWithinGrace] },
};
