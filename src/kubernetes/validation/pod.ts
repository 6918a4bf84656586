import type { Field } from "../field.ts";
import { containersOf } from "./containers.ts";
import { dnsLabel, holds, IP, qualifiedName, SUBDOMAIN, subdomain } from "./formats.ts";
import { labels } from "./metadata.ts";
import type { Refusal, Requirement, Requirements } from "./requirement.ts";
import {
  atMostItems,
  between,
  duplicates,
  exactlyOne,
  forbidden,
  identity,
  missing,
  required,
  unique,
  when,
  wrong,
} from "./requirement.ts";

const uniqueContainers: Requirement = (spec) =>
  duplicates(
    containersOf(spec).map((it) => it.at("name")),
    "a name of its own for each container and init container",
  );

function hostPorts(spec: Field): Refusal[] {
  const network = spec.at("hostNetwork");
  const taken = spec.select("containers.*.ports.*.hostPort").filter((it) => it.number);
  const beside = (port: Field, name: string): Field => (port.parent as Field).at(name);
  const isOther = (it: Field): boolean => (beside(it, "containerPort").number ?? it.number) !== it.number;
  return [
    ...duplicates(taken, "each port of the host to be taken once", (it) =>
      identity(it.text, beside(it, "protocol").or("TCP"), beside(it, "hostIP").or("")),
    ),
    ...(network.isTrue ? taken.filter(isOther) : []).flatMap((it) =>
      wrong(it, `the same as ${beside(it, "containerPort")} while ${network} is true`, network),
    ),
  ];
}

const ownNameservers: Requirement = (spec) => {
  const policy = spec.at("dnsPolicy");
  return policy.text === "None"
    ? missing(spec.get("dnsConfig.nameservers"), `where ${policy} is \`None\``, policy)
    : [];
};

const searchDomain: Requirement = (field) => {
  const relaxed = (text: string): string => text.replace(/^\.$/, "a").replace(/(^|\.)_|(?<=\w)_(?=\w)/g, "$1a");
  const plain = (text: string): string => (field.isSince("1.33") ? relaxed(text) : text).replace(/\.$/, "");
  return holds({ ...SUBDOMAIN, test: (text) => SUBDOMAIN.test(plain(text)) })(field);
};

export const POD: Requirements = {
  Pod: { "spec.containers": required },
  PodTemplate: { "template.spec.containers": required },
  PodSpec: {
    containers: required,
    ephemeralContainers: (it) => forbidden(it, "except on a running Pod"),
    activeDeadlineSeconds: between(1, 2 ** 31 - 1),
    nodeSelector: labels,
    nodeName: subdomain,
    hostname: dnsLabel,
    subdomain: dnsLabel,
    serviceAccountName: subdomain,
    serviceAccount: when((it) => it.parent?.at("serviceAccountName").isUnset === true, subdomain),
    priorityClassName: subdomain,
    runtimeClassName: subdomain,
    schedulingGates: unique("name"),
    resourceClaims: unique("name"),
    ".": [uniqueContainers, hostPorts, ownNameservers],
  },
  PodDNSConfig: {
    nameservers: atMostItems(3),
    "nameservers.*": holds(IP),
    searches: atMostItems(32),
    "searches.*": searchDomain,
  },
  PodDNSConfigOption: { name: required },
  HostAlias: { ip: [required, holds(IP)], "hostnames.*": subdomain },
  PodReadinessGate: { conditionType: [required, qualifiedName] },
  PodSchedulingGate: { name: [required, qualifiedName] },
  PodResourceClaim: {
    name: [required, dnsLabel],
    resourceClaimName: subdomain,
    resourceClaimTemplateName: subdomain,
    ".": when((it) => it.isSince("1.34"), ...exactlyOne("resourceClaimName", "resourceClaimTemplateName")),
  },
};
