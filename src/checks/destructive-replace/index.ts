import type { Pair } from "../../changes/change.ts";
import { deletesClaims, type Loss, whenDeleted } from "../../changes/loss.ts";
import type { Replacement } from "../../changes/replacement.ts";
import { hasLifecycleFlag } from "../../objects/lifecycle.ts";
import type { Resource } from "../../objects/object.ts";
import { isKind } from "../../objects/object.ts";
import { siteOfEdit } from "../../objects/positions.ts";
import { createdBeforeDestroyBy } from "../../objects/relations/order.ts";
import type { Root } from "../../objects/root.ts";
import { providerSource } from "../../providers/kubernetes/evidence.ts";
import { FORCE_NEW, IDENTITY } from "../../providers/kubernetes/force-new.ts";
import { proofOf } from "../../providers/kubernetes/row.ts";
import { spanOf } from "../../terraform/module.ts";
import type { Trigger } from "../../terraform/triggers.ts";
import { code } from "../../text/markdown.ts";
import { firstAssumption } from "../../value/unknown.ts";
import { editPhrase, fieldName } from "../support/change-wording.ts";
import type { Outcome } from "../support/check.ts";
import { blockedAt, type Check, type Trap } from "../support/check.ts";
import { objectName } from "../support/wording.ts";
import { kubectlRoute, lossBy } from "./kubectl.ts";
import { replacedOnImport } from "./replaced-on-import.ts";

/** For these, an edit that an unknown hides is worth a notice on its line. */
const HOLDS_DATA = ["Namespace", "PersistentVolume", "PersistentVolumeClaim", "StatefulSet"];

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
  [/./, /^spec\.template\.metadata/, "Pods get their names and namespace from their controller, so keep it as it was."],
  [/./, /match_fields$/, "`match_expressions` on a label such as `kubernetes.io/hostname` is updated in place."],
  [/^StatefulSet$/, /^metadata/, "The new one also gets new, empty claims. Keep it as it was, or copy the data over."],
  [/^StatefulSet$/, /./, "Keep it as it was, add it to `ignore_changes`, or plan for the downtime."],
];

export const destructiveReplace: Check<Resource> = {
  id: "destructive-replace",
  severity: "error",
  summary: "An edit that replaces a claim, volume, namespace, workload, Service or Helm release",
  forms: ["typed", "manifest", "kubectl", "helm"],
  supersedes: ["name-collision"],
  evidence: [
    providerSource("kubernetes/schema_persistent_volume_claim.go"),
    providerSource("kubernetes/schema_stateful_set_spec.go"),
  ],
  get proofs(): string[] {
    return [
      "triggered",
      "imported",
      "release",
      "api-version",
      "written-namespace",
      "force-new",
      ...[...IDENTITY, ...FORCE_NEW].map(proofOf),
    ];
  },

  inspect: replacedOnImport,

  *compare(change, { root }) {
    const loss = change.head && lossBy(change);
    if (!loss || !change.head) return;
    if (change.fate === "unknown" && change.cause.by === "edit") yield* hidden(change, change.cause.edits);
    if (change.fate !== "replaced") return;
    if (change.cause.by === "edit") yield* edited(change, change.cause.edits, loss, root);
    // A trigger on a Deployment or Service is the usual way to restart it on purpose.
    if (change.cause.by === "trigger" && loss.severity === "error") yield triggered(change, change.cause.trigger, loss);
  },
};

type Edits = readonly [Replacement, ...Replacement[]];

function edited(pair: Pair, edits: Edits, loss: Loss, root: Root): Trap[] {
  const [cause] = edits;
  const isRenamed = edits.some(isIdentity);
  const createsFirst = createdBeforeDestroyBy(root, pair.head) !== undefined;
  if (createsFirst && isRenamed && pair.base.kind === "Deployment") return [];
  return [{ problem: "replaced", ...placed(pair, cause), ...verdict(pair, cause, loss, createsFirst && !isRenamed) }];
}

function hidden(pair: Pair, edits: Edits): Outcome[] {
  const { base } = pair;
  const cause = edits.find((it) => !isIdentity(it));
  if (!isKind(base, ...HOLDS_DATA)) return cause ? blockedAt(cause.head, cause.doubt) : [];
  const edit = cause ?? edits[0];
  return [
    {
      problem: "may-replace",
      ...placed(pair, edit),
      severity: "notice",
      title: `This edit may replace the ${base.kind}`,
      message: `If ${fieldName(edit.head)} ${edit.row.only === "shrink" ? "gets smaller" : "comes out different"}, Terraform deletes ${objectName(base)} and creates another. kubesnag cannot tell: ${code(edit.doubt?.reason ?? "")}. Look for \`must be replaced\` in the plan of each environment before you apply.`,
    },
  ];
}

function triggered({ base, head }: Pair, { target, at, value }: Trigger, loss: Loss): Trap {
  const isPrevented = hasLifecycleFlag(head, "prevent_destroy");
  return {
    problem: "triggered",
    place: head.body,
    at,
    related: head.module.module.resources.get(target)?.map(spanOf) ?? [],
    assumed: firstAssumption(value),
    title: `\`replace_triggered_by\` replaces the ${base.kind}`,
    message: `This change edits ${code(target)}, so Terraform replaces ${objectName(base)}. ${isPrevented ? "`prevent_destroy` turns that into a plan error." : loss.sentence} If that is not meant, take it out of \`replace_triggered_by\`.`,
  };
}

function placed({ head }: Pair, edit: Replacement): Pick<Trap, "place" | "at" | "assumed"> {
  return {
    place: edit.head,
    at: siteOfEdit(head, edit.base, edit.head),
    assumed: edit.head.assumed ?? edit.base.assumed,
  };
}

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
    ? `Apply \`${whenDeleted(base).step} = "Retain"\` in an earlier change: in the same one it comes too late.`
    : (kubectlRoute({ base, head }, cause) ??
      SAFE_ROUTES.find(([kind, path]) => kind.test(base.kind ?? "") && path.test(cause.row.path))?.[2] ??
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
