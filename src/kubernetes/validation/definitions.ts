import { code } from "../../text/markdown.ts";
import type { Field } from "../field.ts";
import { holds, LETTER_FIRST, matching, SUBDOMAIN } from "./formats.ts";
import type { Refusal, Requirement, Requirements } from "./requirement.ts";
import { forbidden, missing, oneOf, required, unique, when, wrong } from "./requirement.ts";

const lowerName = holds(LETTER_FIRST);
const kindName = holds({
  needs: "letters, digits and `-`, with a letter first",
  test: (it) => LETTER_FIRST.test(it.toLowerCase()),
});

function ownName(definition: Field): Refusal[] {
  const [name, plural, group] = ["metadata.name", "spec.names.plural", "spec.group"].map((it) =>
    definition.get(it),
  ) as [Field, Field, Field];
  const right = `${plural.text}.${group.text}`;
  const approval = definition.get("metadata.annotations").at("api-approved.kubernetes.io");
  return [
    ...(name.text && plural.text && group.text && name.text !== right
      ? wrong(name, `the plural and the group, which is ${code(right)}`, plural, group)
      : []),
    ...(/(^|\.)(k8s|kubernetes)\.io$/.test(group.text ?? "") ? missing(approval, "for a group of its own", group) : []),
  ];
}

const oneStoredVersion: Requirement = (versions) => {
  const flags = versions.select("*.storage");
  const [first, second] = flags.filter((it) => it.isTrue);
  if (first && second) return forbidden(second, "in more than one version", first);
  const isNone = versions.isComplete && flags.every((it) => it.or("false") === "false");
  return isNone
    ? [{ field: versions, problem: "missing", demand: "needs one version in it whose `storage` is true" }]
    : [];
};

const conversion: Requirement = (it) => {
  const strategy = it.at("strategy");
  if (strategy.text !== "Webhook")
    return strategy.text ? forbidden(it.at("webhook"), "for this strategy", strategy) : [];
  return ["webhook.clientConfig", "webhook.conversionReviewVersions"].flatMap((path) =>
    missing(it.get(path), "for this strategy", strategy),
  );
};

/** The schemas that describe a value, as opposed to those under `anyOf` and the like, which only narrow one down. */
function isStructural(schema: Field): boolean {
  if (schema.step === "openAPIV3Schema") return true;
  const holder = schema.parent?.shape.sort === "object" ? schema : (schema.parent as Field);
  return /^(properties|items|additionalProperties)$/.test(String(holder.step)) && isStructural(holder.parent as Field);
}

function typed(schema: Field): Refusal[] {
  const type = schema.at("type");
  const isFree = ["x-kubernetes-int-or-string", "x-kubernetes-preserve-unknown-fields"].some(
    (name) => schema.at(name).or("false") !== "false",
  );
  return [
    ...(isFree ? [] : missing(type, "in each part of a CRD's schema")),
    ...(schema.step === "openAPIV3Schema" ? oneOf("object")(type) : []),
    ...(type.text === "array" ? missing(schema.at("items"), "for an array", type) : []),
  ];
}

function listKey(key: Field, items: Field): Refusal[] {
  if (key.text === undefined) return [];
  const [property, needed] = [items.at("properties").at(key.text), items.at("required")];
  if (property.isAbsent) return wrong(key, "the name of a property of the items", property);
  const isNeeded = !needed.isComplete || needed.members.some(({ text = key.text }) => text === key.text);
  return isNeeded || !property.at("default").isAbsent
    ? []
    : wrong(key, "a property that is required or has a default", needed);
}

const listKeys: Requirement = (schema) => {
  const [type, keys] = [schema.at("x-kubernetes-list-type"), schema.at("x-kubernetes-list-map-keys")];
  if (type.text === "map")
    return [
      ...missing(keys, "for this list type", type),
      ...keys.members.flatMap((it) => listKey(it, schema.at("items"))),
    ];
  return (type.or("") ?? "map") === "map" ? [] : forbidden(keys, "unless the list type is `map`", type);
};

const eitherProperties: Requirement = (schema) => {
  const more = schema.at("additionalProperties");
  const isNarrowing = more.content === "collection" || more.place.boolean === false;
  return isNarrowing ? forbidden(schema.at("properties"), `together with ${more}`, more) : [];
};

const unsupported: Requirement = (it) => forbidden(it, "in a CRD");
const path = (start: string): Requirement =>
  matching(new RegExp(`^\\.(${start})`), "a JSON path such as `.spec.replicas`");

export const DEFINITIONS: Requirements = {
  CustomResourceDefinition: { spec: required, ".": ownName },
  CustomResourceDefinitionSpec: {
    group: [
      required,
      holds({ needs: "a lower-case domain with a dot", test: (it) => SUBDOMAIN.test(it) && it.includes(".") }),
    ],
    scope: [required, oneOf("Namespaced", "Cluster")],
    names: required,
    versions: [unique("name"), oneStoredVersion],
    preserveUnknownFields: when(
      (it) => it.isTrue,
      (it) => wrong(it, "`x-kubernetes-preserve-unknown-fields` in the schema instead"),
    ),
  },
  CustomResourceDefinitionNames: {
    plural: [required, lowerName],
    singular: lowerName,
    kind: [required, kindName],
    listKind: kindName,
    "shortNames.*": lowerName,
    "categories.*": lowerName,
  },
  CustomResourceDefinitionVersion: { name: [required, lowerName], "schema.openAPIV3Schema": required },
  CustomResourceColumnDefinition: {
    name: required,
    type: [required, oneOf("string", "integer", "number", "boolean", "date")],
    format: oneOf("int32", "int64", "float", "double", "byte", "date", "date-time", "password"),
    jsonPath: [required, path("")],
  },
  CustomResourceSubresourceScale: {
    specReplicasPath: [required, path("spec\\.")],
    statusReplicasPath: [required, path("status\\.")],
    labelSelectorPath: path("spec\\.|status\\."),
  },
  CustomResourceConversion: { strategy: [required, oneOf("None", "Webhook")], ".": conversion },
  JSONSchemaProps: {
    type: oneOf("object", "array", "string", "integer", "number", "boolean"),
    uniqueItems: when((it) => it.isTrue, unsupported),
    items: (it) => (it.place.value?.kind === "list" ? wrong(it, "one schema for all items, not a list") : []),
    $ref: unsupported,
    patternProperties: unsupported,
    definitions: unsupported,
    "x-kubernetes-list-type": oneOf("atomic", "set", "map"),
    "x-kubernetes-map-type": oneOf("atomic", "granular"),
    ".": [when(isStructural, typed), listKeys, eitherProperties],
  },
  ValidationRule: { rule: required },
};
