import { changedLeaves } from "../../changes/differences.ts";
import { lossOf } from "../../changes/loss.ts";
import { siteOf, siteOfEdit } from "../../objects/positions.ts";
import { code } from "../../text/markdown.ts";
import type { Trap } from "../support/check.ts";
import { objectName } from "../support/wording.ts";
import type { Group, Migration } from "./migration.ts";

/** Whether an object stays in its block, and gets another key because of how the block loops over documents. */
export function isOfDocuments({ base, head }: Migration): boolean {
  if (head.form !== "kubectl" || base.blockAddress !== head.blockAddress || base.repetition.by !== head.repetition.by)
    return false;
  return head.repetition.by === "count" || String(head.instance.resource?.key).includes("\n");
}

/** One comment for the block, on the document that has the most to lose. */
export function rekeyedDocuments(migration: Migration, { migrations }: Group): Trap[] {
  const rank = ({ base }: Migration): number => ["error", "warning", undefined].indexOf(lossOf(base)?.severity);
  if (migration !== migrations.reduce((best, it) => (rank(it) < rank(best) ? it : best))) return [];
  const { base, head } = migration;
  const [edit] = changedLeaves({ base: base.body, head: head.body });
  const place = edit?.head ?? head.body.field("kind");
  const cause =
    head.repetition.by === "count"
      ? `${objectName(head)} gets another index in ${code(head.blockAddress)}`
      : `The text of ${objectName(head)} is its key in ${code(head.blockAddress)}, and this change edits it`;
  const others = migrations.length > 1 ? ` The same goes for ${migrations.length - 1} more.` : "";
  const loss = lossOf(base);
  return [
    {
      problem: "destroyed",
      place: head.body,
      at: edit ? siteOfEdit(head, edit.base, place) : siteOf(head, place),
      severity: loss?.severity ?? "warning",
      title: "This document gets a new address, which deletes its object",
      message: [
        `${cause}. Terraform deletes the object, and the create races with that and can leave it missing.${others}`,
        loss?.sentence,
        "Loop with `for_each` over the data source's `manifests`, whose keys are the objects' names, and move the instances there first.",
      ]
        .filter(Boolean)
        .join(" "),
    },
  ];
}
