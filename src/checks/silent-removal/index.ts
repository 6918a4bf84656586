import { cached } from "../../cached.ts";
import type { Change, Pair } from "../../changes/change.ts";
import { blocksAround, neverApplied, slotsAt } from "../../changes/slots.ts";
import { keyOfObject, namespaceOf, objectKey } from "../../objects/identity.ts";
import { ignoresChanges } from "../../objects/lifecycle.ts";
import type { KubectlResource, Release, TypedResource } from "../../objects/object.ts";
import { isUnset } from "../../objects/object.ts";
import { siteOfEdit } from "../../objects/positions.ts";
import { providerSource } from "../../providers/kubernetes/evidence.ts";
import { proofOf, rowsFor } from "../../providers/kubernetes/row.ts";
import type { Cursor } from "../../value/cursor.ts";
import { identifyingText } from "../../value/cursor.ts";
import type { Check, Context, Trap } from "../support/check.ts";
import { whileItStays } from "../support/in-place.ts";
import { objectName, shown } from "../support/wording.ts";
import type { Deletion, Kept } from "./kept.ts";
import { keptByApply } from "./kept-by-apply.ts";
import { keptByHelm } from "./kept-by-helm.ts";
import { KEPT_IN_OTHERS } from "./kept-in-others.ts";
import { KEPT_IN_WORKLOADS } from "./kept-in-workloads.ts";
import { stillPaused } from "./paused.ts";
import { isAlready, resetOf, wayOut } from "./reset.ts";

const KEPT_FIELDS = [...KEPT_IN_WORKLOADS, ...KEPT_IN_OTHERS];

export const silentRemoval: Check<TypedResource | KubectlResource | Release> = {
  id: "silent-removal",
  severity: "warning",
  summary: "A deleted field whose value stays live",
  forms: ["typed", "kubectl", "helm"],
  evidence: [providerSource("kubernetes/schema_pod_spec.go"), providerSource("kubernetes/structures_deployment.go")],
  get proofs(): string[] {
    return [
      "reset",
      "paused",
      "kubectl account",
      "kubectl key",
      "reset-values",
      "reuse-values",
      ...KEPT_FIELDS.map(proofOf),
    ];
  },

  compare: (change, context) =>
    whileItStays(change, ({ base, head }) => {
      if (base.form === "helm" && head.form === "helm") return keptByHelm({ base, head });
      if (base.form === "kubectl" && head.form === "kubectl") return keptByApply({ base, head });
      if (base.form !== "typed" || head.form !== "typed") return [];
      return [...keptValues({ base, head }, context), ...stillPaused({ base, head })];
    }),
};

function* keptValues(pair: Pair, context: Context): Generator<Trap> {
  const reported: string[] = [];
  for (const row of rowsFor(KEPT_FIELDS, pair.head)) {
    if (reported.some((path) => row.path.startsWith(`${path}.`))) continue;
    for (const slot of slotsAt(pair, row.path)) {
      if (!isUnset(slot.head) || !holdsSomething(slot.base) || ignoresChanges(pair.head, slot.head)) continue;
      const deletion = { ...slot, blocks: blocksAround(slot), pair, root: context.root };
      if (row.isHarmless?.(deletion) || isAlready(slot.base, resetOf(row, deletion))) continue;
      reported.push(row.path);
      yield trapOf(row, deletion, context);
    }
  }
}

function holdsSomething(place: Cursor): boolean {
  return (
    !isUnset(place) &&
    !neverApplied(place) &&
    (place.value?.kind !== "map" || place.value.fields.size > 0 || !!place.value.rest)
  );
}

function trapOf(row: Kept, deletion: Deletion, { changes }: Context): Trap {
  const { base, head, pair } = deletion;
  const isScalar = base.value?.kind === "scalar" || base.unknown;
  const value = isScalar && pair.head.kind !== "Secret" ? shown(base) : "what it had";
  const losesAccount = head.step === "service_account_name" && deletesAccount(deletion, changes);
  const effect = losesAccount
    ? "This change also deletes that ServiceAccount, so no new Pod can be created."
    : row.effect;
  const { message, fixes = [] } = wayOut(row, deletion);
  const keeps = `The provider reads a missing \`${head.step}\` as "keep what is there", so ${objectName(pair.head)} keeps ${value} and the plan does not show it.`;
  return {
    problem: "kept",
    place: head,
    at: siteOfEdit(pair.head, base, head),
    assumed: head.assumed ?? base.assumed,
    ...(losesAccount && { severity: "error" }),
    title: `Removing \`${head.step}\` changes nothing in the cluster`,
    message: [keeps, effect, message].filter(Boolean).join(" "),
    fixes,
  };
}

const deletedObjects = cached(
  (changes: readonly Change[]) =>
    new Set(changes.filter(({ fate }) => fate === "deleted").map((it) => keyOfObject(it.base))),
);

function deletesAccount({ base, pair }: Deletion, changes: readonly Change[]): boolean {
  const namespace = identifyingText(namespaceOf(pair.head));
  return deletedObjects(changes).has(objectKey({ kind: "ServiceAccount", namespace, name: identifyingText(base) }));
}
