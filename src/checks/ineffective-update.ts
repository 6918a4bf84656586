import type { Pair } from "../kubernetes/change.ts";
import { type Difference, editsAt, surest } from "../kubernetes/edits.ts";
import { slotsAt } from "../kubernetes/fields.ts";
import type { TypedResource } from "../kubernetes/object.ts";
import { providerAtLeast } from "../kubernetes/object.ts";
import { siteOfEdit } from "../kubernetes/positions.ts";
import type { Root } from "../kubernetes/root.ts";
import { providerSource } from "../provider/evidence.ts";
import { proofOf, rowsFor } from "../provider/row.ts";
import { editPhrase } from "./change-wording.ts";
import type { Outcome } from "./check.ts";
import { blockedAt, type Check, type Trap } from "./check.ts";
import { whileItStays } from "./in-place.ts";
import { REFUSALS } from "./tables/refusals.ts";
import { UNSENT_FIELDS } from "./tables/unsent-fields.ts";
import { objectName } from "./wording.ts";

type Found = Difference & Pick<Trap, "problem" | "severity" | "title" | "message">;

export const ineffectiveUpdate: Check<TypedResource> = {
  id: "ineffective-update",
  severity: "warning",
  summary: "An update that the plan shows and that is never carried out, or that the server refuses",
  forms: ["typed"],
  evidence: [
    providerSource("kubernetes/structures_stateful_set.go"),
    providerSource("kubernetes/resource_kubernetes_storage_class_v1.go"),
    providerSource("kubernetes/resource_kubernetes_job_v1.go"),
  ],
  get proofs(): string[] {
    return [...UNSENT_FIELDS, ...REFUSALS].map(proofOf);
  },

  compare: (change, { root }) =>
    whileItStays(change, (pair) =>
      // One new name cures every unsent edit of an object, so one comment is enough.
      [surest(refused(pair, root)), surest(unsent(pair))].flatMap((it) => (it ? outcomeOf(it, pair) : [])),
    ),
};

function outcomeOf({ base, head, doubt, ...wording }: Found, pair: Pair): Outcome[] {
  if (doubt) return blockedAt(head, doubt);
  return [{ ...wording, place: head, at: siteOfEdit(pair.head, base, head), assumed: head.assumed ?? base.assumed }];
}

function refused(pair: Pair, root: Root): Found[] {
  return rowsFor(REFUSALS, pair.head).flatMap(({ path, applies, title, result }) =>
    slotsAt(pair, path).flatMap((slot) =>
      editsAt(pair.head, slot, {})
        .filter((edit) => applies(edit, slot, pair, root))
        .map((edit) => ({
          ...edit,
          problem: "refused",
          severity: "error" as const,
          title,
          message: `${editPhrase(edit)} is planned as an update of ${objectName(pair.head)}. ${result}`,
        })),
    ),
  );
}

function unsent(pair: Pair): Found[] {
  const { base, head } = pair;
  const expires = !base.body.get("spec.ttl_seconds_after_finished").isAbsent;
  const lasting = expires ? " until its old time to live deletes the Job" : "";
  return rowsFor(UNSENT_FIELDS, head).flatMap(({ path, route }) =>
    slotsAt(pair, path)
      // Until 2.19 the last volume's removal is not even planned.
      .filter((slot) => !(path === "pod.volume" && slot.head.isAbsent && !providerAtLeast(head, "2.19")))
      .flatMap((slot) => editsAt(head, slot))
      .map((edit) => ({
        ...edit,
        problem: "unsent",
        title: `This edit never reaches the ${head.kind}`,
        message: `${editPhrase(edit)} is planned as an update, but the provider does not send it. The apply succeeds, ${objectName(head)} stays as it is, and every later plan shows the update again${lasting}. ${route}`,
      })),
  );
}
