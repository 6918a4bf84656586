import type { Slot } from "../../changes/alignment.ts";
import type { Pair } from "../../changes/change.ts";
import type { Difference } from "../../changes/differences.ts";
import { ignoredEdits } from "../../changes/differences.ts";
import { ignoresChanges } from "../../objects/lifecycle.ts";
import { api } from "../../objects/view.ts";
import { lifecycleArgument, spanOf } from "../../terraform/module.ts";
import { compareValues } from "../../value/compare.ts";
import type { Step } from "../../value/cursor.ts";
import { stepInto } from "../../value/cursor.ts";
import { editPhrase, fieldName } from "../support/change-wording.ts";
import type { Trap } from "../support/check.ts";
import { objectName } from "../support/wording.ts";

/** A new value in a place that `ignore_changes` covered already. Whoever adds the two together knows. */
export function editsUnderIgnore({ base, head }: Pair): Trap[] {
  const argument = lifecycleArgument(head.declaration, "ignore_changes");
  if (!argument) return [];
  const isIgnoredBefore = ({ base: place }: Slot): boolean => ignoresChanges(base, place);
  const edits =
    head.form === "typed"
      ? ignoredEdits(head, { base: base.body, head: head.body })
      : changedLeaves({ base: base.body, head: head.body }).filter((it) => ignoresChanges(head, it.head));
  const edit = edits.find((it: Difference) => !it.doubt && !it.head.isAbsent && isIgnoredBefore(it));
  if (!edit) return [];
  const phrase = api(head).secretMaps().length > 0 ? `Changing ${fieldName(edit.head)}` : editPhrase(edit);
  return [
    {
      problem: "ignored",
      place: edit.head,
      related: [spanOf(argument)],
      assumed: edit.head.assumed ?? edit.base.assumed,
      title: "`ignore_changes` keeps this edit from the cluster",
      message: `${phrase} is not planned, because \`ignore_changes\` covers it. It counts only where ${objectName(head)} is created anew. To apply it, take the field out of \`ignore_changes\` for one apply.`,
    },
  ];
}

function changedLeaves(slot: Slot): Slot[] {
  const { base, head } = slot;
  if (compareValues(base.value, head.value) !== "different") return [];
  const members = head.value?.kind === "scalar" ? [] : head.select("*");
  if (members.length === 0) return [slot];
  return members.flatMap((it) => changedLeaves({ base: stepInto(base, it.step as Step), head: it }));
}
