import { rowIn } from "../../lazy-table.ts";
import type { Field } from "../field.ts";
import { builtInKind } from "../kinds.ts";
import { isBeyondTables } from "../release.ts";
import { versionsOfKind } from "../shapes.ts";
import type { Format } from "./formats.ts";
import {
  DNS_LABEL,
  dnsLabel,
  holds,
  keysHold,
  LABEL_VALUE,
  LETTER_FIRST,
  PATH_SEGMENT,
  QUALIFIED_NAME,
  qualifiedName,
  SUBDOMAIN,
} from "./formats.ts";
import type { Refusal, Requirement, Requirements } from "./requirement.ts";
import { forbidden, missing, oneOf, required, when, wrong } from "./requirement.ts";

const ANNOTATION_BYTES = 256 * 1024;
const OWN_FINALIZERS = ["kubernetes", "orphan", "foregroundDeletion"];

const ANNOTATION_KEY: Format = { ...QUALIFIED_NAME, test: (text) => QUALIFIED_NAME.test(text.toLowerCase()) };

function shorter(longest: number, why: string): Format {
  return {
    needs: `${SUBDOMAIN.needs.replace("253", String(longest))}, since ${why}`,
    test: (text) => text.length <= longest && SUBDOMAIN.test(text),
    judgesParts: true,
  };
}

/** The kinds whose names are not subdomains. */
const NAMES: Readonly<Record<string, (top: Field) => Format>> = {
  CertificateSigningRequest: () => PATH_SEGMENT,
  ClusterRole: () => PATH_SEGMENT,
  ClusterRoleBinding: () => PATH_SEGMENT,
  CronJob: () => shorter(52, "the names of its Jobs add 11"),
  Event: () => PATH_SEGMENT,
  FlowSchema: () => PATH_SEGMENT,
  APIService: () => PATH_SEGMENT,
  IPAddress: () => PATH_SEGMENT,
  Job: (top) =>
    top.get("spec.manualSelector").or("false") === "false" ? shorter(63, "it becomes a label") : SUBDOMAIN,
  Namespace: () => DNS_LABEL,
  PodDisruptionBudget: () => PATH_SEGMENT,
  PriorityLevelConfiguration: () => PATH_SEGMENT,
  Role: () => PATH_SEGMENT,
  RoleBinding: () => PATH_SEGMENT,
  // Releases after the tables are to allow a digit first.
  Service: (top) => (isBeyondTables(top.sender.release) ? DNS_LABEL : LETTER_FIRST),
  StatefulSet: (top) => (top.isSince("1.27") ? DNS_LABEL : SUBDOMAIN),
};

export const labels: Requirement = (map) => [
  ...keysHold(QUALIFIED_NAME)(map),
  ...map.members.flatMap(holds(LABEL_VALUE)),
];

const annotations: Requirement = (map) => {
  const size = map.members.reduce((sum, { step, text = "" }) => sum + Buffer.byteLength(`${step}${text}`), 0);
  return size > ANNOTATION_BYTES ? wrong(map, "at most 256 KiB of annotations") : keysHold(ANNOTATION_KEY)(map);
};

export const labelsAndAnnotations: Requirement = (metadata) => [
  ...labels(metadata.at("labels")),
  ...annotations(metadata.at("annotations")),
];

/** Of a whole object of any kind, custom ones too. */
export function ownMetadata(top: Field): Refusal[] {
  const metadata = top.at("metadata");
  const [name, prefix] = [metadata.at("name"), metadata.at("generateName")];
  const format = rowIn(NAMES, top.kind)?.(top) ?? SUBDOMAIN;
  // The server cuts a prefix to length, and adds five characters.
  const generated: Format = { needs: format.needs, test: (text) => format.test(`${text.slice(0, 47)}abcde`) };
  // The server makes up a name for a limit range.
  const needsName = prefix.isUnset && top.kind !== "LimitRange";
  return [
    ...(needsName ? missing(name) : []),
    ...holds(format)(name),
    ...holds(generated)(prefix),
    ...dnsLabel(metadata.at("namespace")).filter(() => builtInKind(versionsOfKind(top.kind)[0], top.kind)?.namespaced),
    ...labelsAndAnnotations(metadata),
    ...metadata.select("finalizers.*").flatMap(finalizer),
  ];
}

function finalizer(field: Field): readonly Refusal[] {
  const isCore = versionsOfKind(field.kind)[0] === "v1" || /^(Deployment|.*Set|Job|CronJob)$/.test(field.kind);
  const { text = "/" } = field;
  if (!isCore || text.includes("/") || OWN_FINALIZERS.includes(text)) return qualifiedName(field);
  return wrong(field, "a finalizer with a domain, such as `example.com/cleanup`");
}

/** For the operators of label selectors, node selectors and quota scopes. */
export const valuesFitOperator: Requirement = (it) => {
  const [operator, values] = [it.at("operator"), it.at("values")];
  if (/^(In|NotIn|Gt|Lt)$/.test(operator.text ?? "")) return missing(values, `with \`${operator.text}\``, operator);
  return /^(Exists|DoesNotExist)$/.test(operator.text ?? "")
    ? forbidden(values, `with \`${operator.text}\``, operator)
    : [];
};

/** The server stores an autoscaler's selectors, and the controller finds the fault. */
const isJudged = (it: Field): boolean => !it.within("MetricIdentifier");

export const METADATA: Requirements = {
  OwnerReference: { apiVersion: required, kind: required, name: required, uid: required },
  PodTemplateSpec: { metadata: labelsAndAnnotations },
  LabelSelector: { matchLabels: when(isJudged, labels) },
  LabelSelectorRequirement: {
    key: when(isJudged, required, qualifiedName),
    operator: when(isJudged, required, oneOf("In", "NotIn", "Exists", "DoesNotExist")),
    "values.*": when((it) => isJudged(it) && it.isSince("1.27"), holds(LABEL_VALUE)),
    ".": when(isJudged, valuesFitOperator),
  },
};
