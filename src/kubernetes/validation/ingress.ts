import type { Field } from "../field.ts";
import { isBeyondTables } from "../release.ts";
import {
  DNS_LABEL,
  dnsLabel,
  HOST,
  holds,
  isAddress,
  LETTER_FIRST,
  matching,
  PATH_SEGMENT,
  PORT_NAME,
  portNumber,
  subdomain,
} from "./formats.ts";
import type { Refusal, Requirement, Requirements } from "./requirement.ts";
import { atLeastOne, exactlyOne, forbidden, missing, oneOf, required, unlessZero, wrong } from "./requirement.ts";

function pathFitsType(it: Field): readonly Refusal[] {
  const [path, type] = [it.at("path"), it.at("pathType")];
  const absolute = matching(/^\//, "a path that begins with `/`")(path);
  if (type.text !== "Exact" && type.text !== "Prefix") return absolute;
  return [
    ...missing(path, `where ${type} is \`${type.text}\``, type),
    ...absolute,
    ...(/\/\.{0,2}\/|%2f|\/\.\.?$/i.test(path.text ?? "")
      ? wrong(path, "a path without `//`, `/.`, `/..` or `%2F`", type)
      : []),
  ];
}

const backendPort: Requirement = (port) => {
  const [name, number] = [port.at("name"), port.at("number")];
  if (name.isSet && number.number) return forbidden(name, `together with ${number}`, number);
  const isNone = name.isUnset && (number.isAbsent || number.number === 0);
  return isNone ? [{ field: port, problem: "missing", demand: `needs ${name} or ${number} in it` }] : [];
};

const serviceName: Requirement = (name) => holds(isBeyondTables(name.sender.release) ? DNS_LABEL : LETTER_FIRST)(name);

/** The server asks for this only of a new Ingress. */
const oneClass: Requirement = (ingress) => {
  const field = ingress.get("spec.ingressClassName");
  const annotation = ingress.get("metadata.annotations").at("kubernetes.io/ingress.class");
  const differs = field.text && annotation.text !== undefined && field.text !== annotation.text;
  return differs
    ? [
        {
          field,
          problem: "conflict",
          demand: `needs the same class in ${annotation}`,
          others: [annotation],
          isOnCreate: true,
        },
      ]
    : [];
};

const parametersScope: Requirement = (it) => {
  const [scope, namespace] = [it.at("scope"), it.at("namespace")];
  if (scope.text === "Namespace") return missing(namespace, "for this scope", scope);
  return scope.or("Cluster") === "Cluster" ? forbidden(namespace, `unless ${scope} is \`Namespace\``, scope) : [];
};

const segment = [required, holds(PATH_SEGMENT)];

export const INGRESS: Requirements = {
  Ingress: { spec: required, ".": oneClass },
  IngressSpec: { ingressClassName: subdomain, ".": atLeastOne("rules", "defaultBackend") },
  IngressRule: {
    host: [holds(HOST), holds({ needs: "a host name, not an IP address", test: (it) => !isAddress(it) })],
  },
  IngressTLS: { "hosts.*": holds(HOST), secretName: subdomain },
  HTTPIngressRuleValue: { paths: required },
  HTTPIngressPath: { pathType: required, backend: required, ".": pathFitsType },
  IngressBackend: {
    ".": exactlyOne("service", "resource"),
    resource: (it) =>
      it.isPresent ? [it.at("kind"), it.at("name")].flatMap((part) => segment.flatMap((check) => check(part))) : [],
    "resource.apiGroup": subdomain,
  },
  IngressServiceBackend: { name: [required, serviceName], port: backendPort },
  ServiceBackendPort: { name: holds(PORT_NAME), number: unlessZero(portNumber) },
  IngressClass: {
    "spec.controller": [
      required,
      matching(/^[a-z\d][-a-z\d.]*\/\S+$/, "a domain and a path, such as `example.com/ingress`"),
    ],
  },
  IngressClassParametersReference: {
    apiGroup: subdomain,
    kind: segment,
    name: segment,
    scope: oneOf("Cluster", "Namespace"),
    namespace: dnsLabel,
    ".": parametersScope,
  },
};
