import { remove } from "../edit/intent.ts";
import { groupBy } from "../group-by.ts";
import { scaleTarget } from "../objects/autoscaled.ts";
import { isComputedField } from "../objects/computed-fields.ts";
import { appliesServerSide } from "../objects/forms.ts";
import { nameOf, namespaceOf } from "../objects/identity.ts";
import { ignoresChanges } from "../objects/lifecycle.ts";
import { isKind, providerAtLeast, type Resource } from "../objects/object.ts";
import { perRoot } from "../objects/root.ts";
import { assumedBy, conditionBeyond, ownTarget, targetKey } from "../objects/targets.ts";
import { api } from "../objects/view.ts";
import { providerSource } from "../providers/kubernetes/evidence.ts";
import { textOf } from "../source/file.ts";
import { code } from "../text/markdown.ts";
import type { Cursor } from "../value/cursor.ts";
import type { Unknown } from "../value/value.ts";
import { blockedAt, type Check } from "./support/check.ts";
import type { Remedy } from "./support/remedy.ts";
import { remedy } from "./support/remedy.ts";
import { objectName } from "./support/wording.ts";

export const replicasFightAutoscaler: Check<Resource> = {
  id: "replicas-fight-autoscaler",
  severity: "warning",
  summary: "`replicas` on a workload that an autoscaler scales",
  forms: ["typed", "manifest", "kubectl"],
  evidence: [providerSource("kubernetes/resource_kubernetes_deployment_v1.go")],
  proofs: [
    "delete-replicas",
    "ignore-changes",
    "manifest-conflict",
    "manifest-forced",
    "manifest-falls-to-one",
    "kubectl",
  ],

  *inspect(object, { root }) {
    if (!isKind(object, "Deployment", "StatefulSet")) return;
    const place = object.body.get("spec.replicas");
    // An autoscaler leaves a workload at zero alone.
    if (!place.hasKey || place.isAbsent || place.number === 0 || autoscalers(root).size === 0) return;
    const [autoscaler] = autoscalers(root).get(targetKey(root, object, ownTarget(object))) ?? [];
    if (!autoscaler || isLeftAlone(object, place) || isPinned(autoscaler, place)) return;
    const doubt = doubtAbout(object, autoscaler, place);
    if (doubt) return yield* blockedAt(place, doubt);
    const target = scaleTarget(autoscaler);
    yield {
      problem: "replicas",
      place,
      title: "Terraform and an autoscaler both set the replica count",
      message: `${code(autoscaler.address)} scales ${objectName(object)}. ${harm(object, place)} ${wayOut(object)}`,
      assumed: assumedBy([object, autoscaler], [place, target.field("kind")]),
      related: [target.field("name").span ?? [], autoscaler.blocks].flat(),
      fixes: object.form === "typed" && providerAtLeast(object, "2.0.0") ? deletion(object, autoscaler, place) : [],
    };
  },
};

const autoscalers = perRoot((resources, root) =>
  groupBy(
    resources.filter((it) => isKind(it, "HorizontalPodAutoscaler")),
    (autoscaler) => {
      const target = scaleTarget(autoscaler);
      const apiVersion = api(autoscaler, target).get("apiVersion").string ?? "apps/v1";
      if (!apiVersion.startsWith("apps/")) return undefined;
      const [kind, name] = [target.field("kind").string, target.field("name")];
      return targetKey(root, autoscaler, { kind, name, namespace: namespaceOf(autoscaler) });
    },
  ),
);

function isLeftAlone(workload: Resource, replicas: Cursor): boolean {
  return workload.form === "manifest" ? isComputedField(workload, replicas) : ignoresChanges(workload, replicas);
}

function isPinned(autoscaler: Resource, replicas: Cursor): boolean {
  const [least, most] = [api(autoscaler).get("spec.minReplicas"), api(autoscaler).get("spec.maxReplicas")];
  const textIn = (place: Cursor): string => place.string ?? place.unknown?.text ?? "1";
  return textIn(least) === textIn(replicas) && textIn(most) === textIn(replicas);
}

/** The two may be written so that they never meet. */
function doubtAbout(workload: Resource, autoscaler: Resource, { unknown }: Cursor): Unknown | undefined {
  const optional = conditionBeyond(autoscaler, workload);
  if (unknown && (optional || /\bnull\b/.test(textOf(unknown.at)))) return unknown;
  return optional && conditionBeyond(workload, autoscaler);
}

function harm(workload: Resource, { number }: Cursor): string {
  const { form, arguments: own } = workload;
  if (form === "kubectl" && own.select("ignore_fields.*").some(({ string }) => string === "spec.replicas"))
    return "`ignore_fields` keeps the plan quiet, but every edit of the body sends the count again.";
  const forces = own.get(form === "kubectl" ? "force_conflicts" : "field_manager.force_conflicts").boolean;
  return forces || !appliesServerSide(workload)
    ? `Once it has acted, every apply sets the count back to ${number ?? "`replicas`"}, whatever the load.`
    : "Once it has acted, the next apply fails with a field manager conflict on `.spec.replicas`.";
}

function wayOut(workload: Resource): string {
  if (workload.form === "kubectl" && !appliesServerSide(workload))
    return "Remove `replicas` at a quiet time: that one apply takes a running workload down to 1.";
  if (workload.form !== "typed") {
    return "Remove `replicas`, but from a running workload only after the autoscaler has scaled it: until then, that takes it down to 1.";
  }
  return "Add `ignore_changes = [spec[0].replicas]`.";
}

function deletion(workload: Resource, autoscaler: Resource, replicas: Cursor): Remedy[] {
  const target = scaleTarget(autoscaler);
  return remedy("delete-replicas", "Leave `replicas` to the autoscaler", [remove(replicas)], {
    note: "Or remove `replicas`, which keeps the running count.",
    premises: [
      { keepsPresence: autoscaler },
      { keepsValue: target.field("kind") },
      { areEqual: [target.field("name"), nameOf(workload)] },
      { areEqual: [namespaceOf(autoscaler), namespaceOf(workload)] },
    ],
  });
}
