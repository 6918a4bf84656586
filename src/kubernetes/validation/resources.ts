import { code } from "../../text/markdown.ts";
import type { Field } from "../field.ts";
import { compareQuantities, compareSigned, isWholeQuantity, signOfQuantity } from "../quantity.ts";
import type { Format } from "./formats.ts";
import { keysHold, QUALIFIED_NAME } from "./formats.ts";
import type { Refusal, Requirement, Requirements } from "./requirement.ts";
import { missing, notFound, required, wrong } from "./requirement.ts";

export const CONTAINER_RESOURCE: Format = {
  needs: "`cpu`, `memory`, `ephemeral-storage`, `hugepages-…`, or a name with a domain such as `nvidia.com/gpu`",
  test: (name) =>
    QUALIFIED_NAME.test(name) && /^(cpu|memory|ephemeral-storage|hugepages-.*|(?!requests\.).*\/.*)$/.test(name),
};

/** A device or the like, which comes in whole units. */
export function isExtendedResource(name: string): boolean {
  return name.includes("/") && !name.includes("kubernetes.io/") && !name.startsWith("requests.");
}

export const notNegativeQuantity: Requirement = (field) =>
  signOfQuantity(field.text ?? "") === -1 ? wrong(field, "a quantity of 0 or more") : [];

export const positiveQuantity: Requirement = (field) =>
  (signOfQuantity(field.text ?? "") ?? 1) < 1 ? wrong(field, "a quantity above 0") : [];

export const wholeQuantity: Requirement = (field) =>
  isWholeQuantity(field.text ?? "") === false ? wrong(field, "a whole number") : [];

/** Of two quantities, the first of which must not be the larger. */
export function notAbove(field: Field, ceiling: Field): Refusal[] {
  if (compareSigned(field.text ?? "", ceiling.text ?? "") !== 1) return [];
  return wrong(field, `no more than the ${code(ceiling.text ?? "")} in ${ceiling.parent}`, ceiling);
}

export const amounts: Requirement = (map) => [
  ...keysHold(CONTAINER_RESOURCE)(map),
  ...map.members.flatMap(notNegativeQuantity),
  ...map.members.filter(({ step }) => isExtendedResource(String(step))).flatMap(wholeQuantity),
];

const requestsFitLimits: Requirement = (resources) =>
  resources.at("requests").members.flatMap((request) => {
    const name = String(request.step);
    const limit = resources.at("limits").at(name);
    if (!request.isSet) return [];
    if (!isExtendedResource(name) && !name.startsWith("hugepages-")) return notAbove(request, limit);
    return compareQuantities(request.text ?? "", limit.text ?? "")
      ? wrong(request, "the same as the limit for this resource", limit)
      : missing(limit, "beside a request for this resource", request);
  });

const hugePagesHaveCompany: Requirement = (resources) => {
  const maps = [resources.at("limits"), resources.at("requests")];
  const pages = maps.flatMap((it) => it.members).find((it) => String(it.step).startsWith("hugepages-") && it.isSet);
  const isAlone = maps.every((it) => it.at("cpu").isAbsent && it.at("memory").isAbsent);
  return pages && isAlone ? [{ field: pages, problem: "missing", demand: "needs `cpu` or `memory` beside it" }] : [];
};

export const RESOURCES: Requirements = {
  ResourceRequirements: { limits: amounts, requests: amounts, ".": [requestsFitLimits, hugePagesHaveCompany] },
  ResourceClaim: {
    name: [required, (it) => notFound(it, it.within("PodSpec")?.select("resourceClaims") ?? [], "a claim of the Pod")],
  },
};
