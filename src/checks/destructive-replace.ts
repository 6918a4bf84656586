import { surest } from "../kubernetes/edits.ts";
import type { Pair } from "../kubernetes/fields.ts";
import { hasLifecycleFlag } from "../kubernetes/lifecycle.ts";
import { deletesClaims, type Loss, lossOf } from "../kubernetes/loss.ts";
import { siteOfEdit } from "../kubernetes/positions.ts";
import { editedPair, type Replacement, replacements } from "../kubernetes/replacement.ts";
import { providerSource } from "../provider/evidence.ts";
import { FORCE_NEW, IDENTITY } from "../provider/force-new.ts";
import { proofOf } from "../provider/row.ts";
import { editPhrase } from "./change-wording.ts";
import { blockedAt, type Check, type Trap } from "./check.ts";
import { objectName } from "./wording.ts";

const CREATE_FIRST = "Add the new one as a second resource, and delete this one in a later change.";

/** The first whose kind and path match. */
const SAFE_ROUTES: readonly (readonly [kind: RegExp, path: RegExp, route: string])[] = [
  [/Claim$/, /storage$/, "A claim can only grow, and the new size is the smaller one. Keep the old size."],
  [/Claim$/, /./, "Add a second claim, copy the data, and delete this one in a later change."],
  [/^Namespace$/, /./, "Add a second namespace, move the contents, and delete this one in a later change."],
  [/./, /^spec\.selector$/, "To label the Pods, put the label on the template only and leave the selector as it was."],
  [/./, /revision_history_limit$/, "Left out, the limit is 0 and not 10. Keep it as it was, or plan for the downtime."],
  [
    /./,
    /volume_claim_template.*\.name$/,
    "A renamed template also gets new, empty claims. Keep the name, or copy the data over.",
  ],
  [/^StatefulSet$/, /^metadata/, "The new one also gets new, empty claims. Keep it as it was, or copy the data over."],
  [/^StatefulSet$/, /./, "Keep it as it was, add it to `ignore_changes`, or plan for the downtime."],
];

export const destructiveReplace: Check = {
  id: "destructive-replace",
  severity: "error",
  summary: "An edit that replaces a claim, volume, namespace, StatefulSet, Deployment or Service",
  evidence: [
    providerSource("kubernetes/schema_persistent_volume_claim.go"),
    providerSource("kubernetes/schema_stateful_set_spec.go"),
  ],
  get proofs(): string[] {
    return [...IDENTITY, ...FORCE_NEW].map(proofOf);
  },

  *compare(change) {
    const loss = lossOf(change.base);
    const pair = loss && (change.action === "update" ? change : editedPair(change));
    if (!pair) return;
    const causes = replacements(pair);
    const cause = surest(causes);
    if (!cause) return;
    if (cause.doubt) {
      const hidden = causes.find((it) => !isIdentity(it));
      return yield* hidden ? blockedAt(hidden.head, hidden.doubt) : [];
    }
    const isRenamed = causes.some(isIdentity);
    const createsFirst = hasLifecycleFlag(pair.head, "create_before_destroy");
    if (createsFirst && isRenamed && pair.base.kind === "Deployment") return;
    yield {
      problem: "replaced",
      place: cause.head,
      at: siteOfEdit(pair.head, cause.base, cause.head),
      assumed: cause.head.assumed ?? cause.base.assumed,
      ...verdict(pair, cause, loss, createsFirst && !isRenamed),
    };
  },
};

function isIdentity({ row }: Replacement): boolean {
  return row.path.startsWith("metadata");
}

function verdict(
  { base, head }: Pair,
  cause: Replacement,
  loss: Loss,
  collides: boolean,
): Pick<Trap, "severity" | "title" | "message"> {
  const replaces = `${editPhrase(cause)} makes Terraform replace ${objectName(base)}.`;
  const route = deletesClaims(base)
    ? 'Apply `when_deleted = "Retain"` in an earlier change: in the same one it comes too late.'
    : (SAFE_ROUTES.find(([kind, path]) => kind.test(base.kind ?? "") && path.test(cause.row.path))?.[2] ??
      CREATE_FIRST);
  const obstacle = hasLifecycleFlag(head, "prevent_destroy")
    ? "`prevent_destroy` turns that into a plan error."
    : collides && 'With `create_before_destroy` and the same name, the apply fails with "already exists".';
  if (obstacle) {
    const title = `This edit needs a new ${base.kind}, which Terraform cannot make`;
    return { severity: "error", title, message: `${replaces} ${obstacle} ${route}` };
  }
  return {
    severity: loss.severity,
    title: `This edit deletes the ${base.kind} and creates another`,
    message: `${replaces} ${loss.sentence} ${route}`,
  };
}
