import { lossOf } from "../../changes/loss.ts";
import { clusterOf } from "../../objects/clusters.ts";
import { hasLifecycleFlag } from "../../objects/lifecycle.ts";
import type { Resource } from "../../objects/object.ts";
import { DEPRECATED_TYPES } from "../../providers/kubernetes/deprecated-types.ts";
import { providerSource } from "../../providers/kubernetes/evidence.ts";
import { IMPORTABLE } from "../../providers/kubernetes/renamed-types.ts";
import { firstLineOf } from "../../source/file.ts";
import { isAtLeast } from "../../terraform/versions.ts";
import { code } from "../../text/markdown.ts";
import type { Check, Trap } from "../support/check.ts";
import { objectName } from "../support/wording.ts";
import { wayOut } from "./advice.ts";
import { isOfDocuments, rekeyedDocuments } from "./documents.ts";
import { type Migration, migrationOf } from "./migration.ts";
import { wrongImport } from "./wrong-import.ts";

const BY_COMMAND =
  "`kubesnag migrate`, run on the old types, does the rename and the hand-over for a whole repository.";

export const typeRename: Check<Resource> = {
  id: "type-rename",
  severity: "error",
  summary: "A resource whose new type or address makes Terraform destroy its object",
  forms: ["typed", "manifest", "kubectl", "helm"],
  supersedes: ["delete-propagation"],
  evidence: [providerSource("kubernetes/provider.go")],
  get proofs(): string[] {
    return [
      "moved",
      "removed",
      "release",
      "documents",
      "from-kubectl",
      "wrong-import",
      "removed-and-import",
      ...IMPORTABLE.keys(),
    ];
  },

  inspect: wrongImport,

  *compare({ fate, base, head, isReaddressed }, context) {
    // A Job that has expired leaves nothing to delete, or to import.
    if (!head || !isReaddressed || fate === "created" || clusterOf(base) !== clusterOf(head)) return;
    // A new address for anything else is everyday Terraform, and worth a comment only where it costs something.
    const isNewType = base.type !== head.type && base.form === "typed" && head.form === "typed";
    const isKubectl = base.form === "kubectl" || head.form === "kubectl";
    const [migration, group] = migrationOf(head, context);
    // A flag that switches between two blocks looks like an edit, and nobody expects a delete.
    const isSwitch = group.isOldDeclared && base.blockAddress !== head.blockAddress;
    if (!isNewType && !isKubectl && !isSwitch && !lossOf(base)) return;
    if (isOfDocuments(migration)) return yield* rekeyedDocuments(migration, group);
    const harm = harmOf(migration, context.kubernetes);
    if (!harm) return;
    const { message, fixes = [] } = wayOut(group, context.root);
    yield {
      ...harm,
      place: head.body,
      at: firstLineOf(head.blocks[0]),
      switchedBy: isSwitch ? head : undefined,
      assumed: head.assumed,
      ...(base.form === "kubectl" && head.form === "kubectl" && !lossOf(base) && { severity: "warning" }),
      message: `${harm.message} ${message}${isNewType && DEPRECATED_TYPES.resource.has(base.type) ? ` ${BY_COMMAND}` : ""}`,
      fixes,
    };
  },
};

function harmOf(migration: Migration, kubernetes: string): Pick<Trap, "problem" | "title" | "message"> | undefined {
  const { base, head, released, imported, move, misplacedImport } = migration;
  const name = objectName(base);
  if (move) {
    return {
      problem: "moved",
      title: "`moved` cannot change a resource's type",
      message: `The provider cannot move state from ${code(base.type)} to ${code(head.type)}, so the plan fails. Without the block, Terraform would delete ${name}.`,
    };
  }
  if (misplacedImport) {
    return {
      problem: "misplaced-import",
      title: "`import` works only in the root module",
      message: `The \`import\` block for ${name} is in a child module. Terraform refuses it there or, as 1.15 does, ignores it and goes on without the import.`,
    };
  }
  // A `kubectl_manifest` is applied onto whatever is there.
  if (released && (imported || head.form === "kubectl")) return undefined;
  if (released) {
    return {
      problem: "not-imported",
      title: "The new resource is not imported",
      message: `The \`removed\` block keeps ${name}, but nothing imports it. Terraform creates it again, and the apply fails with "already exists".`,
    };
  }
  return {
    problem: "destroyed",
    title: `Changing the ${base.type === head.type ? "address" : "type"} deletes the ${base.form === "helm" ? "release" : "object"}`,
    message: destruction(migration, kubernetes).filter(Boolean).join(" "),
  };
}

function destruction({ base, head, imported, removal }: Migration, kubernetes: string): (string | false | undefined)[] {
  const [from, to] = base.type === head.type ? [base.address, head.address] : [base.type, head.type];
  const isUnsuffixed = base.form === "typed" && !/_v\d/.test(base.type);
  const betaUntil = isUnsuffixed ? IMPORTABLE.get(base.kind ?? "")?.betaUntil : undefined;
  const despite = [
    imported && "the `import` block",
    removal && "a `removed` block that lacks `destroy = false`",
    hasLifecycleFlag(head, "prevent_destroy") && "`prevent_destroy`",
  ].filter(Boolean);
  const deletes = `To Terraform ${code(to)} is not the same resource as ${code(from)}, so it deletes ${objectName(base)}`;
  const isAdopted = imported || (head.form === "kubectl" && base.form !== "kubectl");
  const result = isAdopted ? "the apply succeeds with it gone" : "the create races with that and can leave it missing";
  return [
    `${deletes}${despite.length > 0 ? ` in spite of ${despite.join(" and ")}` : ""}, and ${result}.`,
    lossOf(base)?.sentence,
    base.type === "kubernetes_cron_job" && "Its Jobs are orphaned and keep running.",
    betaUntil &&
      isAtLeast(kubernetes, betaUntil) &&
      !imported &&
      `From Kubernetes ${betaUntil} the old type cannot reach it, so there it stays and the create fails with "already exists".`,
  ];
}
