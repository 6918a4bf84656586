import { changeTo } from "../../changes/change.ts";
import { setLiteral } from "../../edit/intent.ts";
import { builtInKind, servedVersion } from "../../kubernetes/kinds.ts";
import type { KubeObject } from "../../objects/object.ts";
import { isResource } from "../../objects/object.ts";
import { isPatchOrSample } from "../../objects/patch-or-sample.ts";
import { isAtLeast } from "../../terraform/versions.ts";
import type { Context, Outcome } from "../support/check.ts";
import { keepValues, remedy } from "../support/remedy.ts";
import { maySelectAll, selectorPremises } from "./selector.ts";
import { EMPTY_SELECTOR, HAND_OVER, NEW_LABEL, NO_SUCCESSOR, stoppedServing, TITLE } from "./wording.ts";

/** What the next version takes as it is, with the same meaning. */
export const SAME_BODY: readonly string[] = [
  "autoscaling/v2beta2 HorizontalPodAutoscaler",
  "batch/v1beta1 CronJob",
  "networking.k8s.io/v1beta1 IngressClass",
  "policy/v1beta1 PodDisruptionBudget",
  "rbac.authorization.k8s.io/v1beta1 ClusterRole",
  "rbac.authorization.k8s.io/v1beta1 ClusterRoleBinding",
  "rbac.authorization.k8s.io/v1beta1 Role",
  "rbac.authorization.k8s.io/v1beta1 RoleBinding",
  "scheduling.k8s.io/v1beta1 PriorityClass",
  "storage.k8s.io/v1beta1 CSIDriver",
  "storage.k8s.io/v1beta1 StorageClass",
];

/** For every form that writes an `apiVersion`. */
export function* removedInDocument(object: KubeObject, context: Context): Generator<Outcome> {
  const { apiVersion = "", kind = "", form, body } = object;
  const removed = apiVersion.includes("beta") ? builtInKind(apiVersion, kind)?.removed : undefined;
  if (!removed || !isAtLeast(context.kubernetes, removed)) return;
  if (form === "yaml" && isPatchOrSample(object)) return;

  const place = body.field("apiVersion");
  const successor = servedVersion(apiVersion, kind, context.kubernetes);
  const isSame = SAME_BODY.includes(`${apiVersion} ${kind}`);
  const selectsAll = maySelectAll(object);
  // Terraform replaces an object whose `apiVersion` changes, and so may whatever loads plain YAML.
  const isUnapplied = context.isNew(object) || hadVersion(object, successor, context);
  const sentences = [
    `${stoppedServing(apiVersion, kind, removed)}, so on ${context.kubernetes}`,
    form === "manifest" ? "the plan fails, with an error that blames a missing CRD." : "it cannot be applied.",
    successor ? `Use \`${successor}\`${isSame ? "" : ", and check the fields against that version"}.` : NO_SUCCESSOR,
    selectsAll && EMPTY_SELECTOR,
    successor && form !== "yaml" && !isUnapplied && (form === "kubectl" ? NEW_LABEL : HAND_OVER),
  ];
  const isSafe = successor && isSame && isUnapplied && !selectsAll;
  const premises = [...keepValues(body.field("kind")), ...selectorPremises(object)];
  yield {
    problem: "removed",
    place,
    title: TITLE,
    message: sentences.filter(Boolean).join(" "),
    fixes: isSafe ? remedy("new-version", `Use \`${successor}\``, [setLiteral(place, successor)], { premises }) : [],
  };
}

function hadVersion(object: KubeObject, apiVersion: string | undefined, { changes }: Context): boolean {
  const change = changeTo(object, changes);
  return isResource(object) && change !== undefined && !change.isReaddressed && change.base.apiVersion === apiVersion;
}
