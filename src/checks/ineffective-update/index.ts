import type { Pair } from "../../changes/change.ts";
import { type Difference, editsAt, surest } from "../../changes/differences.ts";
import { slotsAt } from "../../changes/slots.ts";
import { IMMUTABLE } from "../../kubernetes/immutable.ts";
import { isResource, providerAtLeast } from "../../objects/object.ts";
import { siteOfEdit } from "../../objects/positions.ts";
import type { Root } from "../../objects/root.ts";
import { providerSource } from "../../providers/kubernetes/evidence.ts";
import { proofOf, rowsFor } from "../../providers/kubernetes/row.ts";
import { UNSENT_FIELDS } from "../../providers/kubernetes/unsent-fields.ts";
import { editPhrase } from "../support/change-wording.ts";
import type { Outcome } from "../support/check.ts";
import { blockedAt, type Check, type Trap } from "../support/check.ts";
import { whileItStays } from "../support/in-place.ts";
import { objectName } from "../support/wording.ts";
import { editsUnderIgnore } from "./ignored.ts";
import { immutableEdits } from "./immutable-edits.ts";
import { REFUSALS } from "./refusals.ts";
import { unseenEdits } from "./unseen.ts";

type Found = Difference & Pick<Trap, "problem" | "severity" | "title" | "message">;

export const ineffectiveUpdate: Check = {
  id: "ineffective-update",
  severity: "warning",
  summary: "An update that the plan shows and that is never carried out, or that the server refuses",
  forms: ["typed", "manifest", "kubectl", "yaml"],
  supersedes: ["invalid-object"],
  evidence: [
    providerSource("kubernetes/structures_stateful_set.go"),
    providerSource("kubernetes/resource_kubernetes_storage_class_v1.go"),
    providerSource("kubernetes/resource_kubernetes_job_v1.go"),
  ],
  get proofs(): string[] {
    const immutable = IMMUTABLE.map(({ kinds, paths }) => `immutable ${kinds[0]} ${paths[0]}`);
    return [...[...UNSENT_FIELDS, ...REFUSALS].map(proofOf), ...immutable, "unseen", "ignored"];
  },

  compare: (change, context) =>
    whileItStays(change, ({ base, head }) => {
      if (base.form !== head.form) return [];
      const ignored = isResource(base) && isResource(head) ? editsUnderIgnore({ base, head }) : [];
      if (base.form !== "typed" || head.form !== "typed")
        return [...immutableEdits({ base, head }, context), ...ignored];
      const pair = { base, head };
      // One new name cures every unsent edit of an object, so one comment is enough.
      const found = [surest(refused(pair, context.root)), surest(unsent(pair))];
      return [...found.flatMap((it) => (it ? outcomeOf(it, pair) : [])), ...unseenEdits(pair), ...ignored];
    }),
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
