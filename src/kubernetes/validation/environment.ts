import type { Field } from "../field.ts";
import { compareSigned } from "../quantity.ts";
import { CONFIG_KEY, holds, matching, QUALIFIED_NAME, SUBDOMAIN, subdomain } from "./formats.ts";
import type { Refusal, Requirement, Requirements } from "./requirement.ts";
import { exactlyOne, forbidden, missing, oneOf, required, wrong } from "./requirement.ts";

const METADATA_PATHS = ["metadata.name", "metadata.namespace", "metadata.uid"];
const VOLUME_PATHS = [...METADATA_PATHS, "metadata.labels", "metadata.annotations"];
const ENV_PATHS = [
  ...METADATA_PATHS,
  ...["spec.nodeName", "spec.serviceAccountName", "status.hostIP", "status.hostIPs", "status.podIP", "status.podIPs"],
];
const RESOURCES = ["limits", "requests"].flatMap((it) => [`${it}.cpu`, `${it}.memory`, `${it}.ephemeral-storage`]);
const BYTE_DIVISORS = ["1", ..."kMGTPE".split("").flatMap((unit) => [`1${unit}`, `1${unit.toUpperCase()}i`])];

const variableName: Requirement = (field) =>
  field.isSince("1.32")
    ? matching(/^[ -<>-~]+$/, "printable ASCII without `=`")(field)
    : matching(/^(?!\.$|\.\.)[-.a-z_][-.\w]*$/i, "letters, digits, `-`, `_` and `.`, with no digit first")(field);

function fieldPath(field: Field): readonly Refusal[] {
  const [, map, key = ""] = /^metadata\.(labels|annotations)\['(.*)'\]$/.exec(field.text ?? "") ?? [];
  if (map) {
    const isValid = QUALIFIED_NAME.test(map === "labels" ? key : key.toLowerCase());
    return isValid ? [] : wrong(field, `a key of ${QUALIFIED_NAME.needs}`);
  }
  if (!field.within("EnvVar")) return oneOf(...VOLUME_PATHS)(field);
  // `spec.host` is an old name of `spec.nodeName`.
  return field.text === "spec.host" ? [] : oneOf(...ENV_PATHS)(field);
}

const resourceSelector: Requirement = (selector) => {
  const [resource, divisor] = [selector.at("resource"), selector.at("divisor")];
  const divisors = resource.text?.endsWith(".cpu") ? ["1m", "1"] : BYTE_DIVISORS;
  const isOdd = ["0", ...divisors].every((it) => compareSigned(it, divisor.text ?? "") ?? 0);
  return [
    ...(/^(limits|requests)\.hugepages-/.test(resource.text ?? "") ? [] : oneOf(...RESOURCES)(resource)),
    ...(resource.text && isOdd ? wrong(divisor, `one of ${divisors.join(", ")}`, resource) : []),
    ...(selector.within("EnvVar") ? [] : missing(selector.at("containerName"), "in a volume")),
  ];
};

const KEY_SELECTOR = { name: [required, subdomain], key: [required, holds(CONFIG_KEY)] };
/** The server judges these names as prefixes, which may end in a dash. */
const SOURCE = { name: [required, holds({ ...SUBDOMAIN, test: (it) => SUBDOMAIN.test(it.replace(/(?<=.)-$/, "a")) })] };

export const ENVIRONMENT: Requirements = {
  EnvVar: {
    name: [required, variableName],
    ".": (it) => (it.at("value").isSet ? forbidden(it.at("valueFrom"), "together with `value`", it.at("value")) : []),
  },
  EnvVarSource: { ".": exactlyOne("fieldRef", "resourceFieldRef", "configMapKeyRef", "secretKeyRef", "fileKeyRef") },
  ObjectFieldSelector: { apiVersion: oneOf("v1"), fieldPath: [required, fieldPath] },
  ResourceFieldSelector: { resource: required, ".": resourceSelector },
  ConfigMapKeySelector: KEY_SELECTOR,
  SecretKeySelector: KEY_SELECTOR,
  EnvFromSource: { prefix: variableName, ".": exactlyOne("configMapRef", "secretRef") },
  ConfigMapEnvSource: SOURCE,
  SecretEnvSource: SOURCE,
};
