import { rewrite } from "../../edit/intent.ts";
import { indentOf, textAfter } from "../../edit/layout.ts";
import { appendToResource } from "../../edit/meta-argument.ts";
import type { KubectlResource } from "../../objects/object.ts";
import { isDocumentSource } from "../../providers/kubectl/documents.ts";
import { kubectlSource } from "../../providers/kubectl/provider.ts";
import { firstLineOf, lineEnd, textOf } from "../../source/file.ts";
import type { Block } from "../../syntax/hcl/ast.ts";
import type { Located } from "../../terraform/module.ts";
import { argumentOf, dataBlock, spanOf } from "../../terraform/module.ts";
import { referencesIn, referencesThroughLocals } from "../../terraform/references.ts";
import { code } from "../../text/markdown.ts";
import type { Check } from "../support/check.ts";
import type { Remedy } from "../support/remedy.ts";
import { remedy } from "../support/remedy.ts";
import { pendingFor } from "./pending.ts";

export const kubectlUnknownDocuments: Check<KubectlResource> = {
  id: "kubectl-unknown-documents",
  severity: "error",
  summary: "A loop over documents that Terraform reads only during the apply",
  forms: ["kubectl"],
  evidence: [
    kubectlSource("kubernetes/data_source_kubectl_path_documents.go"),
    "https://developer.hashicorp.com/terraform/language/data-sources",
  ],
  proofs: ["move-depends-on", "reference", "module"],
  *inspect(object, { base, isNew }) {
    const { argument, by } = object.repetition;
    // Only a change tells which resources are still to be applied.
    if (!argument || (!base && !isNew(object))) return;
    const instance = object.module;
    for (const { target } of referencesThroughLocals(instance.module, spanOf(argument))) {
      const block = isDocumentSource(target.split(".")[1]) ? dataBlock(instance.module, target) : undefined;
      const [wait, ...others] = block ? pendingFor(instance, block, base) : [];
      if (!block || !wait) continue;
      const isMovable = [wait, ...others].every(({ by }) => by === "depends_on");
      const way = isMovable
        ? "Move `depends_on` to the manifest."
        : wait.by === "module"
          ? "Take `depends_on` off the module's call, or apply that first."
          : "Loop over `fileset(…)` and render each file with `templatefile`, or apply that first.";
      return yield {
        problem: "deferred",
        place: object.body,
        at: firstLineOf(spanOf(argument)),
        related: [wait.at, spanOf(block)],
        assumed: object.assumed,
        isDiscreet: true,
        explainsUnknowns: true,
        title: "The documents are not known when this is planned",
        message: `${code(target)} waits for ${code(wait.target)}, which this change creates or updates, so it is read only during the apply. The whole plan fails with \`Invalid ${by} argument\`. ${way}`,
        fixes: isMovable ? moveDependsOn(object, block, target) : [],
      };
    }
  },
};

/** Safe where the files are there already, and no other reader of the data source relies on its waiting. */
function moveDependsOn(object: KubectlResource, block: Located<Block>, address: string): Remedy[] {
  const argument = argumentOf([block], "depends_on");
  const isOnlyReader = referencesIn(object.module.module)
    .to(address)
    .every(({ site }) => site.holder.block === object.declaration[0].node);
  if (!argument || !isOnlyReader || object.repeatedBy || argumentOf(object.declaration, "depends_on")) return [];
  const { file, node } = argument;
  const above = block.node.body.items[block.node.body.items.indexOf(node) - 1];
  const gap = above && file.span({ start: lineEnd(file.text, above.end), end: node.start });
  if (!gap || textOf(gap).trim() || textAfter(spanOf(argument)).trim()) return [];
  const lines = textOf(spanOf(argument))
    .replaceAll(`\n${indentOf(spanOf(argument))}`, "\n")
    .replaceAll("\r", "")
    .replace(/\s+=/, " =");
  return remedy("move-depends-on", "Move `depends_on` to the manifest", [
    rewrite({ ...gap, end: node.end }, ""),
    appendToResource(object.declaration, lines),
  ]);
}
