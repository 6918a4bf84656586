import type { Field } from "../field.ts";
import { compareSigned } from "../quantity.ts";
import type { Format } from "./formats.ts";
import { holds, keysHold, QUALIFIED_NAME } from "./formats.ts";
import { valuesFitOperator } from "./metadata.ts";
import type { Refusal, Requirement, Requirements } from "./requirement.ts";
import { forbidden, oneOf, required, unique, wrong } from "./requirement.ts";
import { CONTAINER_RESOURCE, isExtendedResource, notAbove, notNegativeQuantity, wholeQuantity } from "./resources.ts";

const COMPUTE = /^((limits|requests)\.)?(cpu|memory)$/;
const COUNTED =
  /^(pods|services(\.nodeports|\.loadbalancers)?|replicationcontrollers|resourcequotas|secrets|configmaps|persistentvolumeclaims)$/;
const SIZED = /^(((limits|requests)\.)?ephemeral-storage|requests\.storage|(requests\.)?hugepages-.*)$/;

const QUOTA_RESOURCE: Format = {
  needs:
    "a resource that it knows, such as `pods` or `requests.cpu`, or a name with a `/`, such as `count/deployments.apps`",
  test: (name) => QUALIFIED_NAME.test(name) && [COMPUTE, COUNTED, SIZED, /\//].some((it) => it.test(name)),
};

const hard: Requirement = (map) => [
  ...keysHold(QUOTA_RESOURCE)(map),
  ...map.members.flatMap(notNegativeQuantity),
  ...map.members
    .filter(({ step }) => COUNTED.test(String(step)) || isExtendedResource(String(step)))
    .flatMap(wholeQuantity),
];

function tracks(scope: string, resource: string): boolean {
  if (resource.includes("/") || scope === "VolumeAttributesClass") return true;
  return resource === "pods" || (scope !== "BestEffort" && COMPUTE.test(resource));
}

function scopesFit(spec: Field): Refusal[] {
  return [spec.select("scopes.*"), spec.select("scopeSelector.matchExpressions.*.scopeName")].flatMap((scopes) =>
    scopes.flatMap((scope) => {
      const { text } = scope;
      if (!text) return [];
      const opposite = scopes.find((it) => `Not${it.text}` === text);
      const untracked = spec.select("hard.*").find((it) => it.isPresent && !tracks(text, String(it.step)));
      if (opposite) return forbidden(scope, "beside its opposite", opposite);
      return untracked ? forbidden(scope, `in a quota of ${untracked}`, untracked) : [];
    }),
  );
}

const scopeOperator: Requirement = (it) => {
  const takesValues = /Class$/.test(it.at("scopeName").text ?? "Class");
  return takesValues ? valuesFitOperator(it) : [...oneOf("Exists")(it.at("operator")), ...valuesFitOperator(it)];
};

/** From least to most. */
const LIMIT_ORDER = ["min", "defaultRequest", "default", "max"];

function limits(item: Field): Refusal[] {
  const type = item.at("type");
  const maps = LIMIT_ORDER.map((name) => item.at(name));
  const ordered = maps.flatMap((map, index) =>
    map.members.flatMap((it) => maps.slice(index + 1).flatMap((above) => notAbove(it, above.at(String(it.step))))),
  );
  const ratios = item.at("maxLimitRequestRatio");
  const belowOne = ratios.members.filter(({ text = "" }) => compareSigned(text, "1") === -1);
  const isUnbounded = ["min.storage", "max.storage"].every((it) => item.get(it).isAbsent);
  return [
    ...(/^(Pod|Container)$/.test(type.text ?? "") ? [...maps, ratios].flatMap(keysHold(CONTAINER_RESOURCE)) : []),
    ...(type.text === "Pod" ? maps.slice(1, 3).flatMap((it) => forbidden(it, "for the type `Pod`", type)) : []),
    ...(type.text === "PersistentVolumeClaim" && isUnbounded
      ? [
          {
            field: item,
            problem: "missing" as const,
            demand: "needs a `min` or `max` of `storage` in it",
            others: [type],
          },
        ]
      : []),
    ...ordered.slice(0, 1),
    ...belowOne.flatMap((it) => wrong(it, "a ratio of 1 or more")),
  ];
}

const limitType: Requirement = (type) =>
  type.text?.includes("/") ? holds(QUALIFIED_NAME)(type) : oneOf("Container", "Pod", "PersistentVolumeClaim")(type);

export const QUOTAS: Requirements = {
  ResourceQuotaSpec: { hard, ".": scopesFit },
  ScopedResourceSelectorRequirement: { scopeName: required, operator: required, ".": scopeOperator },
  LimitRangeSpec: { limits: unique("type") },
  LimitRangeItem: { type: [required, limitType], ".": limits },
};
