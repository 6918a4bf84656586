import type { Change, Pair } from "../../changes/change.ts";
import type { Loss } from "../../changes/loss.ts";
import { lossOf } from "../../changes/loss.ts";
import type { Replacement } from "../../changes/replacement.ts";
import { groupOf } from "../../objects/definitions.ts";
import { keyOfObject, nameOf } from "../../objects/identity.ts";
import type { Resource } from "../../objects/object.ts";
import { isBuiltIn } from "../../objects/object.ts";
import { isClusterWide } from "../../objects/relations/directory.ts";
import { laterDocument } from "../../terraform/yaml-text.ts";
import { identifyingText } from "../../value/cursor.ts";

const NEEDLESS: Loss = {
  severity: "warning",
  sentence:
    "It is the same object, so it is missing for a moment, or stays deleted if the create comes before the delete has ended.",
};

/** What the replacement costs. Undefined where it is routine, meant, or another rule's subject. */
export function lossBy({ base, head, cause }: Change<Resource>): Loss | undefined {
  const loss = lossOf(base);
  if (head?.form !== "kubectl" || cause?.by !== "edit") return loss;
  if (laterDocument(head.yaml)) return undefined;
  const [first] = cause.edits;
  // Whoever sets `force_new` wants replacements, but hardly of data.
  if (first.row.path === "force_new") return loss?.severity === "error" ? loss : undefined;
  return loss ?? (!first.doubt && isSameObject({ base, head }) ? NEEDLESS : undefined);
}

/** The way around what only this provider replaces. */
export function kubectlRoute(pair: Pair, { row }: Replacement): string | undefined {
  if (pair.head.form !== "kubectl") return undefined;
  if (row.path === "force_new")
    return "Under `force_new` any edit of the text does that, even of a comment. Take `force_new` out.";
  if (!isSameObject(pair)) return undefined;
  return row.path === "apiVersion"
    ? "To keep it, give the resource a new label, and forget the old one with a `removed` block that has `destroy = false`."
    : "The provider compares the namespace as it is written, so keep that line as it was.";
}

function isSameObject({ base, head }: Pair): boolean {
  if (base.kind !== head.kind || groupOf(base) !== groupOf(head)) return false;
  const hasNoNamespace = isBuiltIn(head) && isClusterWide(head.kind ?? "");
  return hasNoNamespace
    ? identifyingText(nameOf(base)) === identifyingText(nameOf(head))
    : keyOfObject(base) === keyOfObject(head);
}
