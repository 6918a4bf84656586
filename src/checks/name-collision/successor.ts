import type { Change } from "../../changes/change.ts";
import { nameOf } from "../../objects/identity.ts";
import type { Resource } from "../../objects/object.ts";
import { isUnset } from "../../objects/object.ts";
import { siteOfEdit } from "../../objects/positions.ts";
import { directoryOfRoot, keyOfName, NEW_IN_EVERY_RUN } from "../../objects/relations/directory.ts";
import { createdBeforeDestroyBy } from "../../objects/relations/order.ts";
import { code } from "../../text/markdown.ts";
import type { Context, Trap } from "../support/check.ts";
import { objectName } from "../support/wording.ts";

/** A replacement that is created first, under the name that the old object still has. */
export function ownSuccessor(change: Change<Resource>, { root, base }: Context): Trap[] {
  if (change.fate !== "replaced" || (change.cause.by !== "edit" && change.cause.by !== "trigger")) return [];
  const { head, cause } = change;
  if (head.form === "kubectl") return [];
  const [before, after] = [base && directoryOfRoot(base).of(change.base), directoryOfRoot(root).of(head)];
  if (!before || !after || !nameOf(head).hasKey || isUnset(nameOf(head)) || keyOfName(before) !== keyOfName(after))
    return [];
  const source = createdBeforeDestroyBy(root, head);
  if (!source || NEW_IN_EVERY_RUN.test(nameOf(head).unknown?.reason ?? "")) return [];
  const edit = cause.by === "edit" ? cause.edits[0] : undefined;
  const whose =
    source === head.blockAddress
      ? "It has `create_before_destroy`"
      : `It inherits \`create_before_destroy\` from ${code(source)}, which depends on it`;
  return [
    {
      problem: "create-first",
      place: edit?.head ?? head.body,
      at: cause.by === "edit" ? siteOfEdit(head, cause.edits[0].base, cause.edits[0].head) : cause.trigger.at,
      title: `The new ${head.kind} needs the name of the old one`,
      message: `This change replaces ${objectName(head)}. ${whose}, so the new one is created while the old one has the name, and the apply fails with "already exists". Let the name change with each replacement, as \`generate_name\` does, or drop \`create_before_destroy\`.`,
    },
  ];
}
