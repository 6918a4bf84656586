import type { Field } from "../field.ts";
import {
  CIDR,
  dnsLabel,
  holds,
  isAddress,
  portNumber,
  portNumberOrName,
  qualifiedName,
  SUBDOMAIN,
  subdomain,
} from "./formats.ts";
import { labels } from "./metadata.ts";
import type { Refusal, Requirement, Requirements } from "./requirement.ts";
import {
  atLeastOne,
  atMostItems,
  between,
  duplicates,
  forbidden,
  identity,
  missing,
  notBlank,
  oneOf,
  required,
  unique,
  unlessZero,
  when,
  wrong,
} from "./requirement.ts";

const TYPES = ["ClusterIP", "NodePort", "LoadBalancer", "ExternalName"];
const BALANCER_ONLY = ["loadBalancerSourceRanges", "allocateLoadBalancerNodePorts", "loadBalancerClass"];

function fitsType(spec: Field): Refusal[] {
  const [type, address, policy] = [spec.at("type"), spec.at("clusterIP"), spec.at("externalTrafficPolicy")];
  const name = type.or("ClusterIP") ?? "";
  if (!TYPES.includes(name)) return [];
  const without = (...fields: readonly Field[]): Refusal[] =>
    fields.filter((it) => it.number !== 0).flatMap((it) => forbidden(it, `in a Service of type \`${name}\``, type));
  const isExternal = name === "NodePort" || name === "LoadBalancer";
  const mayBeHeadless = (address.or("") ?? "None") === "None" || !spec.at("clusterIPs").isUnset;
  const ownOfName = ["clusterIP", "clusterIPs", "ipFamilies", "ipFamilyPolicy"].map((it) => spec.at(it));
  return [
    ...(name === "ExternalName"
      ? [...missing(spec.at("externalName"), "for this type", type), ...without(...ownOfName)]
      : []),
    ...(name === "ExternalName" || mayBeHeadless
      ? []
      : missing(spec.at("ports"), "unless the Service is headless", type)),
    ...(name === "ClusterIP" ? without(...spec.select("ports.*.nodePort")) : []),
    ...(isExternal && address.text === "None" ? without(address) : []),
    ...(isExternal || (name === "ClusterIP" && !spec.at("externalIPs").isUnset) ? [] : without(policy)),
    ...(name === "LoadBalancer" ? [] : without(...BALANCER_ONLY.map((it) => spec.at(it)))),
    ...(name !== "LoadBalancer" || policy.or("Cluster") === "Cluster" ? healthCheckPort(spec, policy, type) : []),
  ];
}

function healthCheckPort(spec: Field, policy: Field, type: Field): Refusal[] {
  const port = spec.at("healthCheckNodePort");
  return port.number ? forbidden(port, `except in a \`LoadBalancer\` whose ${policy} is \`Local\``, policy, type) : [];
}

/** For a Service, Endpoints and the like. */
const namedWhenSeveral: Requirement = (list) => {
  const ports = list.members.filter((it) => it.isPresent);
  const unnamed = ports.flatMap((it) => missing(it.at("name"), "where there are several ports", list));
  return ports.length > 1 ? unnamed.slice(0, 1) : [];
};

const distinctPorts: Requirement = (list) =>
  ["port", "nodePort"].flatMap((name) =>
    duplicates(
      list.select(`*.${name}`).filter((it) => it.number),
      "each port to be listed once for a protocol",
      (it) => identity(it.text, it.parent?.at("protocol").or("TCP")),
    ),
  );

const nodePort: Requirement = (port) => [
  ...portNumber(port),
  ...between(30_000, 32_767)(port).map((it) => ({ ...it, isByDefault: true })),
];

const clusterAddress = holds({ needs: "an IP address or `None`", test: (text) => text === "None" || isAddress(text) });

const primaryAddress: Requirement = (spec) => {
  const [one, all] = [spec.at("clusterIP"), spec.at("clusterIPs")];
  const first = all.members[0];
  if (first?.text && one.text && first.text !== one.text) return wrong(first, `the same as ${one}`, one);
  return all.isSet ? missing(one, `beside ${all}`, all) : [];
};

const stacks: Requirement = (spec) => {
  const [policy, families] = [spec.at("ipFamilyPolicy"), spec.at("ipFamilies")];
  const hasTwo = families.members.filter((it) => it.isPresent).length === 2;
  return hasTwo && policy.text === "SingleStack" ? wrong(policy, `a dual stack for two ${families}`, families) : [];
};

const routable: Requirement = holds({
  needs: "an IP address that is not unspecified, loopback or link-local",
  test: (text) => isAddress(text) && !/^(0\.0\.0\.0$|127\.|169\.254\.|224\.0\.0\.|::1?$|fe80:|ff02:)/i.test(text),
});

const hasAffinity = (it: Field): boolean => it.within("ServiceSpec")?.at("sessionAffinity").text === "ClientIP";
const isAlias = (it: Field): boolean => it.parent?.at("type").text === "ExternalName";

export const SERVICE: Requirements = {
  Service: { spec: required },
  ServiceSpec: {
    ports: [namedWhenSeveral, unique("name"), distinctPorts],
    selector: labels,
    clusterIP: clusterAddress,
    clusterIPs: atMostItems(2),
    ipFamilies: unique(),
    "externalIPs.*": routable,
    externalName: when(isAlias, holds({ ...SUBDOMAIN, test: (text) => SUBDOMAIN.test(text.replace(/\.$/, "")) })),
    "loadBalancerSourceRanges.*": holds({ ...CIDR, test: (text) => CIDR.test(text.trim()) }),
    loadBalancerClass: qualifiedName,
    healthCheckNodePort: unlessZero(nodePort),
    trafficDistribution: oneOf("PreferClose", "PreferSameZone", "PreferSameNode"),
    ".": [fitsType, primaryAddress, stacks],
  },
  ServicePort: {
    name: dnsLabel,
    port: [required, portNumber],
    targetPort: unlessZero(portNumberOrName),
    nodePort: unlessZero(nodePort),
    appProtocol: qualifiedName,
  },
  ClientIPConfig: { timeoutSeconds: when(hasAffinity, between(1, 86_400)) },
  EndpointSubset: { ports: namedWhenSeveral, ".": atLeastOne("addresses", "notReadyAddresses") },
  EndpointAddress: { ip: [required, routable], hostname: dnsLabel, nodeName: subdomain },
  EndpointPort: { name: dnsLabel, port: [required, portNumber], appProtocol: qualifiedName },
  EndpointSlice: {
    addressType: required,
    ports: unique("name"),
    "endpoints.*.addresses.*": when((it) => it.top.at("addressType").text?.startsWith("IPv") === true, routable),
  },
  Endpoint: { addresses: required, hostname: dnsLabel, nodeName: subdomain },
  "discovery.v1.EndpointPort": { name: dnsLabel, protocol: notBlank, appProtocol: qualifiedName },
};
