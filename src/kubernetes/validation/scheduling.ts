import type { Field } from "../field.ts";
import { dnsLabel, holds, LABEL_VALUE, qualifiedName, subdomain } from "./formats.ts";
import { labels, valuesFitOperator } from "./metadata.ts";
import type { Refusal, Requirement, Requirements } from "./requirement.ts";
import {
  atLeast,
  atMostItems,
  between,
  duplicates,
  forbidden,
  identity,
  missing,
  oneOf,
  required,
  when,
  wrong,
} from "./requirement.ts";
import { amounts } from "./resources.ts";

const toleration: Requirement = (it) => {
  const [operator, effect, seconds] = [it.at("operator"), it.at("effect"), it.at("tolerationSeconds")];
  const isEqual = operator.or("Equal") === "Equal";
  return [
    ...(isEqual ? missing(it.at("key"), `unless ${operator} is \`Exists\``, operator) : []),
    ...(isEqual ? holds(LABEL_VALUE)(it.at("value")) : []),
    ...(operator.text === "Exists" ? forbidden(it.at("value"), `where ${operator} is \`Exists\``, operator) : []),
    ...((effect.or("") ?? "NoExecute") === "NoExecute"
      ? []
      : forbidden(seconds, `unless ${effect} is \`NoExecute\``, effect)),
  ];
};

function nodeRequirement(it: Field): Refusal[] {
  const [operator, values] = [it.at("operator"), it.at("values")];
  if (it.parent?.step === "matchFields") {
    return [
      ...oneOf("metadata.name")(it.at("key")),
      ...oneOf("In", "NotIn")(operator),
      ...atMostItems(1)(values),
      ...values.members.flatMap(subdomain),
    ];
  }
  const areValuesJudged = it.isSince("1.33") && !it.within("PreferredSchedulingTerm");
  return [
    ...qualifiedName(it.at("key")),
    ...(/^(Gt|Lt)$/.test(operator.text ?? "") ? atMostItems(1)(values) : []),
    ...(areValuesJudged ? values.members.flatMap(holds(LABEL_VALUE)) : []),
  ];
}

const labelKeys: Requirement = (keys) => {
  const selector = (keys.parent as Field).at("labelSelector");
  return [...(keys.isSet ? missing(selector, `beside ${keys}`, keys) : []), ...keys.members.flatMap(qualifiedName)];
};

const uniqueConstraints: Requirement = (list) =>
  duplicates(list.select("*.topologyKey"), "one constraint for each topology key and action", (key) =>
    identity(key.text, key.parent?.at("whenUnsatisfiable").text),
  );

const minDomains: Requirement = (field) => {
  const action = (field.parent as Field).at("whenUnsatisfiable");
  return action.text === "ScheduleAnyway" ? forbidden(field, `unless ${action} is \`DoNotSchedule\``, action) : [];
};

const weight = [required, between(1, 100)];

const systemName: Requirement = (name) =>
  name.text?.startsWith("system-") && !/^system-(cluster|node)-critical$/.test(name.text)
    ? wrong(name, "a name that does not begin with `system-`")
    : [];

export const SCHEDULING: Requirements = {
  PodSpec: { topologySpreadConstraints: uniqueConstraints },
  Toleration: { key: qualifiedName, ".": toleration },
  NodeSelector: { nodeSelectorTerms: required },
  NodeSelectorRequirement: { key: required, operator: required, ".": [valuesFitOperator, nodeRequirement] },
  PreferredSchedulingTerm: { weight },
  WeightedPodAffinityTerm: { weight, "podAffinityTerm.topologyKey": required },
  PodAffinityTerm: {
    topologyKey: [required, qualifiedName],
    "namespaces.*": dnsLabel,
    matchLabelKeys: when((it) => it.isSince("1.31"), labelKeys),
    mismatchLabelKeys: when((it) => it.isSince("1.31"), labelKeys),
  },
  TopologySpreadConstraint: {
    maxSkew: [required, atLeast(1)],
    topologyKey: required,
    whenUnsatisfiable: required,
    minDomains: when((it) => it.isSince("1.27"), atLeast(1), minDomains),
    matchLabelKeys: when((it) => it.isSince("1.27"), labelKeys),
  },
  PriorityClass: {
    "metadata.name": systemName,
    value: when((it) => it.top.get("metadata.name").text?.startsWith("system-") === false, between(-(2 ** 31), 1e9)),
  },
  RuntimeClass: { handler: [required, dnsLabel] },
  Scheduling: { nodeSelector: labels },
  Overhead: { podFixed: amounts },
};
