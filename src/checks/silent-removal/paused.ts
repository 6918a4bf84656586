import type { Pair } from "../../changes/change.ts";
import { editsAt, surest } from "../../changes/differences.ts";
import { fieldOf } from "../../changes/slots.ts";
import { ignoresChanges } from "../../objects/lifecycle.ts";
import { siteOfEdit } from "../../objects/positions.ts";
import { blockedAt, type Outcome } from "../support/check.ts";
import { objectName } from "../support/wording.ts";

/** `paused` is never read back, so the state says false. Any other edit sends the whole spec, and false with it. */
export function stillPaused(pair: Pair): Outcome[] {
  if (pair.head.kind !== "Deployment") return [];
  const spec = fieldOf({ base: pair.base.body, head: pair.head.body }, "spec");
  const { base, head } = fieldOf(spec, "paused");
  if (!base.boolean || head.unknown || head.boolean || ignoresChanges(pair.head, head)) return [];
  const other = surest(editsAt(pair.head, spec).filter((edit) => edit.head.step !== "paused"));
  if (other) return blockedAt(head, other.doubt);
  return [
    {
      problem: "paused",
      place: head,
      at: siteOfEdit(pair.head, base, head),
      assumed: head.assumed ?? base.assumed,
      title: "This does not resume the Deployment",
      message: `The provider never reads \`paused\` back, so it believes that ${objectName(pair.head)} is running. The plan is empty and rollouts stay paused, with \`paused = false\` too. Edit something else in \`spec\` in the same apply, or run \`kubectl rollout resume\`.`,
    },
  ];
}
