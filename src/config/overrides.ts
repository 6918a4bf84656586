import { InputError } from "../errors.ts";
import type { Finding, Report } from "../report.ts";
import { splitAssignment } from "../terraform/setup.ts";
import { type Config, EXPECTED, FAIL_ON, type FailOn, KUBERNETES_VERSION, PROVIDER_VERSION } from "./config.ts";

/** As typed on the command line or in a workflow. An empty string means unset, as it does for an Action input. */
export interface Overrides {
  readonly failOn?: string | undefined;
  readonly kubernetesVersion?: string | undefined;
  readonly providerVersion?: string | undefined;
  readonly environment?: string | undefined;
  readonly varFiles?: readonly string[] | undefined;
  readonly variables?: Readonly<Record<string, string>> | undefined;
}

export function withOverrides(config: Config, overrides: Overrides): Config {
  const { failOn, kubernetesVersion, providerVersion, environment, varFiles, variables } = overrides;
  const environments = Object.entries(config.environments ?? {}).map(([name, it]) => [
    name,
    { ...it, ...withOverrides({}, { kubernetesVersion: it.kubernetesVersion }) },
  ]);
  return {
    ...config,
    ...(config.environments && { environments: Object.fromEntries(environments) }),
    ...(environment && { environment }),
    ...(varFiles?.length && { varFiles }),
    ...(variables && Object.keys(variables).length > 0 && { variables }),
    ...(failOn && { failOn: FAIL_ON.find((level) => level === failOn) ?? refuse("fail-on", failOn) }),
    ...(kubernetesVersion && {
      kubernetesVersion:
        KUBERNETES_VERSION.exec(kubernetesVersion)?.[1] ?? refuse("kubernetes-version", kubernetesVersion),
    }),
    ...(providerVersion && {
      providerVersion: PROVIDER_VERSION.exec(providerVersion)?.[1] ?? refuse("provider-version", providerVersion),
    }),
  };
}

/** `NAME=VALUE`. The error leaves the text out, since it may be a secret. */
export function parseVariable(assignment: string): { name: string; text: string } {
  const parts = splitAssignment(assignment);
  if (!parts) throw new InputError("var must be NAME=VALUE");
  return parts;
}

/** 2 if a rule failed, whatever `failOn` says; 1 for findings at or above it. */
export function exitStatus({ findings, failedRules }: Report, failOn: FailOn | undefined): 0 | 1 | 2 {
  if (failedRules.length > 0) return 2;
  return fails(findings, failOn) ? 1 : 0;
}

export function fails(findings: readonly Pick<Finding, "severity">[], failOn: FailOn | undefined): boolean {
  if (failOn === "never") return false;
  return findings.some(({ severity }) => severity === "error" || severity === failOn);
}

function refuse(setting: keyof typeof EXPECTED, value: string): never {
  throw new InputError(`${setting} must be ${EXPECTED[setting]}, not ${JSON.stringify(value)}`);
}
