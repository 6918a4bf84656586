import type { Slot } from "../../changes/alignment.ts";
import type { Pair } from "../../changes/change.ts";
import type { Difference } from "../../changes/differences.ts";
import { changedLeaves, ignoredEdits } from "../../changes/differences.ts";
import { ignoresChanges } from "../../objects/lifecycle.ts";
import { api } from "../../objects/view.ts";
import { lifecycleArgument, spanOf } from "../../terraform/module.ts";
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
