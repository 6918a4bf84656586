import type { Field } from "../field.ts";
import { holds, PATH_SEGMENT, subdomain } from "./formats.ts";
import type { Refusal, Requirement, Requirements } from "./requirement.ts";
import { forbidden, missing, oneOf, required } from "./requirement.ts";

const GROUP = "rbac.authorization.k8s.io";

function rule(it: Field): Refusal[] {
  const urls = it.at("nonResourceURLs");
  if (urls.isUnset)
    return [...missing(it.at("apiGroups"), 'in a rule, as `[""]` for the core group'), ...missing(it.at("resources"))];
  if (it.kind === "Role") return forbidden(urls, "outside a ClusterRole");
  const other = ["apiGroups", "resources", "resourceNames"].map((name) => it.at(name)).find((field) => field.isSet);
  return other ? forbidden(urls, `in one rule with ${other}`, other) : [];
}

function subject(it: Field): readonly Refusal[] {
  const [kind, group] = [it.at("kind"), it.at("apiGroup")];
  if (kind.text === "User" || kind.text === "Group") return oneOf(GROUP)(group);
  if (kind.text !== "ServiceAccount") return [];
  return [
    ...subdomain(it.at("name")),
    ...forbidden(group, "for a ServiceAccount, whose group is empty", kind),
    ...(it.kind === "ClusterRoleBinding" ? missing(it.at("namespace"), "for a ServiceAccount", kind) : []),
  ];
}

const roleKind: Requirement = (kind) =>
  (kind.kind === "RoleBinding" ? oneOf("Role", "ClusterRole") : oneOf("ClusterRole"))(kind);

export const RBAC: Requirements = {
  PolicyRule: { verbs: required, ".": rule },
  AggregationRule: { clusterRoleSelectors: required },
  RoleBinding: { roleRef: required },
  ClusterRoleBinding: { roleRef: required },
  RoleRef: { apiGroup: oneOf(GROUP), kind: [required, roleKind], name: [required, holds(PATH_SEGMENT)] },
  Subject: { kind: [required, oneOf("ServiceAccount", "User", "Group")], name: required, ".": subject },
};
