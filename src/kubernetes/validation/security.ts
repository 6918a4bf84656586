import type { Field } from "../field.ts";
import { containersOf } from "./containers.ts";
import { holds, matching, RELATIVE_PATH, subdomain } from "./formats.ts";
import type { Refusal, Requirement, Requirements } from "./requirement.ts";
import { between, forbidden, missing, oneOf, required, unique } from "./requirement.ts";

const identifier = between(0, 2 ** 31 - 1);

const LINUX_ONLY =
  `appArmorProfile seLinuxOptions seccompProfile runAsUser runAsGroup fsGroup fsGroupChangePolicy sysctls
  supplementalGroups capabilities readOnlyRootFilesystem privileged allowPrivilegeEscalation procMount`.split(/\s+/);

const profile: Requirement = (it) => {
  const [type, path] = [it.at("type"), it.at("localhostProfile")];
  if (type.text === "Localhost") return missing(path, "for the type `Localhost`", type);
  return type.text ? forbidden(path, "unless the type is `Localhost`", type) : [];
};

const escalation: Requirement = (context) => {
  const allowed = context.at("allowPrivilegeEscalation");
  const causes = [
    ...context.select("privileged").filter((it) => it.isTrue),
    ...context.select("capabilities.add.*").filter((it) => it.text === "CAP_SYS_ADMIN"),
  ];
  return allowed.text === "false" ? causes.flatMap((it) => forbidden(it, `while ${allowed} is false`, allowed)) : [];
};

function fitsSystem(spec: Field): Refusal[] {
  const system = spec.get("os.name");
  const names = { linux: ["windowsOptions"], windows: LINUX_ONLY }[system.text as "linux" | "windows"];
  if (!Array.isArray(names)) return [];
  return [spec, ...containersOf(spec)].flatMap((it) =>
    names.flatMap((name) => forbidden(it.at("securityContext").at(name), `in a Pod for ${system.text}`, system)),
  );
}

const namespaces: Requirement = (spec) => {
  const clash = (name: string, other: Field): Refusal[] =>
    spec.at(name).isTrue ? forbidden(spec.at(name), `while ${other} is ${other.text}`, other) : [];
  const [users, pid] = [spec.at("hostUsers"), spec.at("hostPID")];
  return [
    ...(spec.at("hostNetwork").isTrue ? spec.select("securityContext.sysctls.*.name") : [])
      .filter(({ text }) => text?.startsWith("net.") && spec.isSince("1.29"))
      .flatMap((it) => forbidden(it, "on the host's network", spec.at("hostNetwork"))),
    ...(pid.isTrue ? clash("shareProcessNamespace", pid) : []),
    ...(users.text === "false" ? ["hostNetwork", "hostPID", "hostIPC"].flatMap((it) => clash(it, users)) : []),
  ];
};

const SYSCTL = /^(?=.{1,253}$)[a-z\d]([-_a-z\d]*[a-z\d])?([./][a-z\d]([-_a-z\d]*[a-z\d])?)*$/;

export const SECURITY: Requirements = {
  PodSpec: { ".": [fitsSystem, namespaces] },
  PodOS: { name: [required, oneOf("linux", "windows")] },
  PodSecurityContext: {
    fsGroup: identifier,
    runAsUser: identifier,
    runAsGroup: identifier,
    "supplementalGroups.*": identifier,
    seLinuxChangePolicy: oneOf("Recursive", "MountOption"),
    sysctls: unique("name"),
  },
  SecurityContext: { runAsUser: identifier, runAsGroup: identifier, ".": escalation },
  SeccompProfile: { type: required, localhostProfile: holds(RELATIVE_PATH), ".": profile },
  AppArmorProfile: { type: required, ".": profile },
  Sysctl: { name: [required, matching(SYSCTL, "a kernel parameter such as `net.core.somaxconn`")] },
  WindowsSecurityContextOptions: { gmsaCredentialSpecName: subdomain },
};
