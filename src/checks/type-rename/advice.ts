import { cached } from "../../cached.ts";
import { replacements } from "../../changes/replacement.ts";
import { allowsTerraform, HAND_OVER_TERRAFORM } from "../../hand-over/blocks.ts";
import { appliesServerSide } from "../../objects/forms.ts";
import { keyOfObject, nameOf, namespaceOf } from "../../objects/identity.ts";
import { isKind } from "../../objects/object.ts";
import type { Root } from "../../objects/root.ts";
import { IMPORTABLE } from "../../providers/kubernetes/renamed-types.ts";
import { blocksNamed } from "../../terraform/module.ts";
import { hasBackend } from "../../terraform/requirements.ts";
import { code } from "../../text/markdown.ts";
import { compareValues } from "../../value/compare.ts";
import type { Trap } from "../support/check.ts";
import { remedy } from "../support/remedy.ts";
import { handOver, move } from "./hand-over.ts";
import type { Group, Migration } from "./migration.ts";

type WayOut = Pick<Trap, "message" | "fixes">;

const BLOCKS = "Forget the old address with a `removed` block that has `destroy = false`, and `import` the new one";

export const wayOut = cached(chooseWay);

function chooseWay(group: Group, root: Root): WayOut {
  const [{ base, head }] = group.migrations as [Migration];
  const isMove = base.type === head.type;
  if (
    !allowsTerraform(
      root.modules.map(({ module }) => module),
      isMove ? "1.1" : HAND_OVER_TERRAFORM,
    )
  ) {
    const commands = isMove
      ? "`terraform state mv`"
      : "`terraform state rm` on the old address and `terraform import` on the new";
    return {
      message: `\`required_version\` rules out the blocks that prevent this, so run ${commands} before the apply.`,
    };
  }
  if (isMove) {
    const fixes = group.isOldDeclared ? [] : remedy("moved", "Add a `moved` block", move(group));
    return { message: "A `moved` block from the old address to the new one keeps it.", fixes };
  }
  if (head.form === "kubectl") return adoption(group);
  if (!isCertainlyRoot(root) && /(^|\/)modules\//.test(root.path))
    return { message: `${BLOCKS} in each root module that calls this one.` };
  const message = `${BLOCKS}${head.module.caller ? " in the root module" : ""}.`;
  const obstacle = group.migrations.map(obstacleTo).find(Boolean);
  if (obstacle) return { message: `${message} ${obstacle}` };
  const isKnownToFit =
    base.form === "typed" ? IMPORTABLE.has(head.kind ?? "") : group.migrations.every(fitsFromKubectl);
  if (group.isOldDeclared || head.form !== "typed" || !isKnownToFit) return { message };
  const elsewhere = isCertainlyRoot(root)
    ? ""
    : " If this folder is called as a module, move the `import` to the caller.";
  const note = `The blocks need Terraform 1.7, and the import fails wherever the object does not exist yet.${elsewhere}`;
  return {
    message,
    fixes: remedy("removed-and-import", "Hand the object over", handOver(group), { note, needsLiveObject: true }),
  };
}

/** A `kubectl_manifest` is applied onto the live object, so forgetting the old address is enough. */
function adoption(group: Group): WayOut {
  const message =
    "Forget the old address with a `removed` block that has `destroy = false`. The new resource then takes the object over.";
  const mayConflict = ({ base, head }: Migration): boolean =>
    appliesServerSide(head) &&
    !head.arguments.field("force_conflicts").boolean &&
    compareValues(base.body.value, head.body.value) !== "same";
  if (group.migrations.some(mayConflict))
    return { message: `${message} A server-side apply needs \`force_conflicts\` for each value that differs.` };
  if (group.isOldDeclared || group.migrations.some(({ base, head }) => keyOfObject(base) !== keyOfObject(head)))
    return { message };
  const note = "The block needs Terraform 1.7. A field that the new text leaves out stays live.";
  return { message, fixes: remedy("removed", "Forget the old address", handOver(group), { note }) };
}

/** No argument of these kinds but the name can make the typed resource replace what it has imported. */
function fitsFromKubectl({ base, head }: Migration): boolean {
  const isMutable = [base, head].every(({ body }) => body.field("immutable").isAbsent);
  const isPlain = isKind(head, "ClusterRole", "ConfigMap", "Namespace", "Role", "ServiceAccount");
  return base.form === "kubectl" && isPlain && isMutable && keyOfObject(base) === keyOfObject(head);
}

/** Why an import would not simply keep the object. */
function obstacleTo(migration: Migration): string | undefined {
  const { base, head } = migration;
  if (base.form !== head.form) return undefined;
  const [cause] = replacements(migration);
  if (cause) {
    const isName = cause.doubt && [nameOf(head), namespaceOf(head)].some(({ label }) => label === cause.head.label);
    if (isName) return "Make sure that its name and namespace are still the same.";
    return `The edit of ${code(cause.head.label)} ${cause.doubt ? "may" : "would"} still replace it, so make that a change of its own.`;
  }
  if (base.repeatedBy?.text !== head.repeatedBy?.text) return "Import only the instances that exist.";
  if (head.kind === "Job" && !base.body.get("spec.ttl_seconds_after_finished").isAbsent)
    return "If its time to live has passed, there is nothing to import and it runs again.";
  if (head.kind === "Secret" && head.body.field("immutable").boolean && head.body.field("data").isAbsent)
    return "An import reads every value into `data`, so read the plan: an immutable Secret may still be replaced.";
  return undefined;
}

/** Without a provider or a backend it may be a child module of something else, where an `import` does not work. */
function isCertainlyRoot({ modules: [top] }: Root): boolean {
  return (
    top !== undefined &&
    (top.run.setup.wrapper !== undefined || blocksNamed(top.module, "provider").length > 0 || hasBackend(top.module))
  );
}
