import { set, setLiteral } from "../edit/intent.ts";
import { formOf } from "../objects/forms.ts";
import { isKind, providerAtLeast, type Resource } from "../objects/object.ts";
import { providerSource } from "../providers/kubernetes/evidence.ts";
import { firstLineOf } from "../source/file.ts";
import { isAtLeast } from "../terraform/versions.ts";
import { compareValues } from "../value/compare.ts";
import type { Cursor } from "../value/cursor.ts";
import { firstUnknown } from "../value/unknown.ts";
import { blockedAt, type Check, type Context, type Trap } from "./support/check.ts";
import type { Remedy } from "./support/remedy.ts";
import { keepValues, remedy } from "./support/remedy.ts";
import { retype } from "./support/retype.ts";
import { kubectl, objectName } from "./support/wording.ts";

const FINALIZER = "foregroundDeletion";

export const deletePropagation: Check<Resource> = {
  id: "delete-propagation",
  severity: "warning",
  summary: "A resource whose deletion or replacement orphans its Jobs or Pods",
  forms: ["typed", "manifest"],
  supersedes: ["removed-api-version"],
  evidence: [
    providerSource("kubernetes/resource_kubernetes_cron_job_v1beta1.go"),
    providerSource("manifest/provider/apply.go"),
  ],
  proofs: ["finalizer", "use-batch-v1", "use-v1"],

  *inspect(object, context) {
    if (!orphansChildren(object)) return;
    const place =
      object.form === "typed" ? object.body : object.body.field(isKind(object, "CronJob") ? "apiVersion" : "kind");
    const common = { problem: "orphans", place, assumed: object.assumed };
    if (isApiGone(object, context)) return yield { ...common, ...cannotBeApplied(object, context) };
    if (hasFinalizer(object)) return;
    const finalizers = finalizersOf(object);
    const doubt = finalizers.value && firstUnknown(finalizers.value);
    if (doubt) return yield* blockedAt(finalizers, doubt);
    const finalizer = object.form === "manifest" ? addFinalizer(finalizers) : [];
    const ways = [
      isKind(object, "CronJob") && upgradeAdvice(object, context),
      object.form === "manifest" && `The \`${FINALIZER}\` finalizer makes Kubernetes delete them too.`,
    ];
    yield {
      ...common,
      title: `Deleting this ${object.kind} will leave its ${childrenOf(object)} behind`,
      message: `When Terraform deletes or replaces ${objectName(object)}, its ${childrenOf(object)} lose their owner and keep running. ${ways.filter(Boolean).join(" ")}`,
      fixes: [...upgrade(object, context), ...finalizer],
    };
  },

  *compare(change, context) {
    const { base, head, fate, isReaddressed } = change;
    if (!orphansChildren(base)) return;
    const isGone = isApiGone(base, context);
    // A name that is new in every run is nothing that this change does.
    if (fate !== "deleted" && (fate !== "replaced" || change.cause.by === "name"))
      return yield* isGone && head && !isReaddressed ? cannotBeEdited(base, head, context) : [];
    // A new ReplicationController adopts the Pods, and moving off a removed API deletes nothing through it.
    if (head && (isKind(base, "ReplicationController") || (isGone && !orphansChildren(head)))) return;
    if (hasFinalizer(base) && !isGone) return;
    const cause = change.cause?.by === "edit" ? change.cause.edits[0].head : undefined;
    const verb = head ? "replace" : "delete";
    const first = `Run ${kubectl("delete", base)} before the apply.`;
    yield {
      problem: "destroyed",
      place: cause ?? base.body,
      ...(!cause && { object: base, at: firstLineOf(base.blocks[0]) }),
      assumed: base.assumed,
      title: isGone
        ? "Terraform can no longer delete this CronJob"
        : `This change orphans the ${base.kind}'s ${childrenOf(base)}`,
      message: isGone
        ? `Since 1.25 Kubernetes does not serve \`batch/v1beta1\`, through which Terraform would ${verb} ${objectName(base)}. If it exists, it stays and keeps starting Jobs. ${first}`
        : `Terraform will ${verb} ${objectName(base)} without its ${childrenOf(base)}, which lose their owner and keep running. ${first}`,
    };
  },
};

const orphansChildren = (object: Resource): boolean => formOf(object).deletion(object) === "orphans";
const childrenOf = (object: Resource): string => (isKind(object, "CronJob") ? "Jobs" : "Pods");
const finalizersOf = (object: Resource): Cursor => object.body.get("metadata.finalizers");
const hasFinalizer = (object: Resource): boolean =>
  finalizersOf(object)
    .items()
    .some((it) => it.string === FINALIZER);
const isApiGone = (object: Resource, { kubernetes }: Context): boolean =>
  isKind(object, "CronJob") && isAtLeast(kubernetes, "1.25");

function cannotBeApplied(object: Resource, context: Context): Pick<Trap, "severity" | "title" | "message" | "fixes"> {
  return {
    severity: "error",
    title: "This CronJob uses an API that is gone",
    message: `Kubernetes stopped serving \`batch/v1beta1\` in 1.25, so on ${context.kubernetes} the ${formOf(object).refusalStage} fails. ${upgradeAdvice(object, context)}`,
    fixes: upgrade(object, context),
  };
}

function* cannotBeEdited(base: Resource, head: Resource, context: Context): Generator<Trap> {
  if (compareValues(base.body.value, head.body.value) !== "different") return;
  yield {
    problem: "edited",
    place: head.body,
    assumed: head.assumed,
    ...cannotBeApplied(head, context),
    title: "This edit cannot reach a CronJob whose API is gone",
  };
}

function hasSuccessor(object: Resource, { kubernetes }: Context): boolean {
  return isAtLeast(kubernetes, "1.21") && (object.form === "manifest" || providerAtLeast(object, "2.7"));
}

function upgradeAdvice(object: Resource, context: Context): string {
  const successor = object.form === "typed" ? "`kubernetes_cron_job_v1`" : "`batch/v1`";
  if (!hasSuccessor(object, context)) {
    return `${successor} deletes its Jobs, but needs Kubernetes 1.21${object.form === "typed" ? " and provider 2.7" : ""}. Until then, run ${kubectl("delete", object)} before Terraform deletes it.`;
  }
  const advice = `Use ${successor}, which also deletes its Jobs with it.`;
  return context.isNew(object)
    ? advice
    : `${advice} If it has been applied, do not just edit it: forget it with a \`removed\` block, and \`import\` it under a new address.`;
}

/** Only for a new resource: on an applied one the delete and the create would race. */
function upgrade(object: Resource, context: Context): Remedy[] {
  if (!isKind(object, "CronJob") || !context.isNew(object) || !hasSuccessor(object, context)) return [];
  if (object.form === "manifest")
    return remedy("use-batch-v1", "Use `batch/v1`", [setLiteral(object.body.field("apiVersion"), "batch/v1")]);
  return remedy("use-v1", "Use `kubernetes_cron_job_v1`", retype(object, "kubernetes_cron_job_v1"));
}

function addFinalizer(finalizers: Cursor): Remedy[] {
  const others = finalizers.items().map((it) => it.string ?? "");
  const isPlainList = !finalizers.hasKey || /^(null|~|\[[^#$(\n]*\])$/.test(finalizers.written ?? "");
  return isPlainList
    ? remedy("finalizer", `Add the \`${FINALIZER}\` finalizer`, [set(finalizers, [...others, FINALIZER])], {
        premises: keepValues(finalizers),
      })
    : [];
}
