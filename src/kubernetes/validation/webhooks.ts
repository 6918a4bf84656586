import type { Field } from "../field.ts";
import { holds, LETTER_FIRST, matching, portNumber, qualifiedName, SUBDOMAIN } from "./formats.ts";
import type { Requirement, Requirements } from "./requirement.ts";
import { between, exactlyOne, forbidden, notBlank, oneOf, required, unique, wrong } from "./requirement.ts";

const wildcardAlone: Requirement = (list) => {
  const wildcard = list.members.find((it) => it.text === "*");
  const other = list.members.find((it) => it !== wildcard && it.isPresent);
  return wildcard && other ? forbidden(wildcard, "beside other entries", other) : [];
};

const knownVersion: Requirement = (list) =>
  list.isComplete && list.members.every(({ text = "v1" }: Field) => text !== "v1" && text !== "v1beta1")
    ? wrong(list, "`v1` or `v1beta1` in it")
    : [];

const WEBHOOK = {
  name: [
    required,
    holds({
      needs: "a lower-case domain of three parts or more",
      test: (it) => SUBDOMAIN.test(it) && it.split(".").length > 2,
    }),
  ],
  clientConfig: required,
  sideEffects: [required, oneOf("None", "NoneOnDryRun")],
  timeoutSeconds: between(1, 30),
  admissionReviewVersions: [required, unique(), knownVersion],
  "admissionReviewVersions.*": holds(LETTER_FIRST),
  matchConditions: unique("name"),
};
const CLIENT = {
  url: matching(/^https:\/\/[^/@?#]+[^?#]*$/i, "an `https` URL with no user, query or fragment"),
  ".": exactlyOne("url", "service"),
};
const SERVICE = {
  name: required,
  namespace: required,
  port: portNumber,
  path: matching(/^\//, "a path that begins with `/`"),
};

export const WEBHOOKS: Requirements = {
  MutatingWebhookConfiguration: { webhooks: unique("name") },
  ValidatingWebhookConfiguration: { webhooks: unique("name") },
  MutatingWebhook: { ...WEBHOOK, reinvocationPolicy: oneOf("Never", "IfNeeded") },
  ValidatingWebhook: WEBHOOK,
  WebhookClientConfig: CLIENT,
  "apiextensions.v1.WebhookClientConfig": CLIENT,
  "admissionregistration.v1.ServiceReference": SERVICE,
  "apiextensions.v1.ServiceReference": SERVICE,
  RuleWithOperations: {
    operations: [required, wildcardAlone],
    apiGroups: [required, wildcardAlone],
    apiVersions: [required, wildcardAlone],
    "apiVersions.*": required,
    resources: required,
    "resources.*": required,
    scope: [oneOf("Cluster", "Namespaced", "*"), notBlank],
  },
  MatchCondition: { name: [required, qualifiedName], expression: required },
};
