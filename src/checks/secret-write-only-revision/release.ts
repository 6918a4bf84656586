import type { Pair } from "../../changes/change.ts";
import { upgrades } from "../../changes/upgrade.ts";
import { set, setLiteral } from "../../edit/intent.ts";
import type { Release } from "../../objects/object.ts";
import { providerAtLeast } from "../../objects/object.ts";
import { valuesOf } from "../../providers/helm/values.ts";
import { compareValues } from "../../value/compare.ts";
import type { Outcome, Trap } from "../support/check.ts";
import { blockedAt } from "../support/check.ts";
import { remedy } from "../support/remedy.ts";
import { objectName } from "../support/wording.ts";

function hasWriteOnly(release: Release): boolean {
  return providerAtLeast(release, "3.0") && release.body.field("set_wo").items().length > 0;
}

export function withoutRevision(release: Release): Trap[] {
  const [place, revision] = [release.body.field("set_wo"), release.body.field("set_wo_revision")];
  if (!hasWriteOnly(release) || !revision.isAbsent) return [];
  return [
    {
      problem: "missing",
      place,
      isDiscreet: true,
      title: "`set_wo` is ignored without a revision",
      message:
        "The provider reads `set_wo` only when `set_wo_revision` is set. The apply succeeds, and the release does not get these values. Add `set_wo_revision = 1`, and raise it with every change of the release.",
      assumed: revision.assumed ?? place.assumed,
      // A suggestion repeats the line next to it, which must hold no value.
      fixes: remedy("add-revision", "Add the revision", [
        set(revision, 1, { after: release.body.field("chart").entry }),
      ]),
    },
  ];
}

/** The provider sends `set_wo` only with a higher revision, and an upgrade drops what is not sent. */
export function unsentSettings({ base, head }: Pair<Release>): Outcome[] {
  const [old, revision] = [base.body.field("set_wo_revision"), head.body.field("set_wo_revision")];
  if (!hasWriteOnly(head) || old.isAbsent || revision.isAbsent) return [];
  const place = head.body.field("set_wo");
  const isEdited = compareValues(base.body.field("set_wo").value, place.value) === "different";
  const hasOthers =
    valuesOf(head.body).known.some(({ setting }) => setting?.list !== "set_wo") ||
    head.body.field("reset_values").boolean === true;
  const isDropped = hasOthers && !head.body.field("reuse_values").boolean && upgrades({ base, head }) === "different";
  if (!isEdited && !isDropped) return [];
  if (old.number === undefined || revision.number === undefined) return blockedAt(revision);
  if (revision.number > old.number) return [];
  const common = {
    isDiscreet: true,
    assumed: revision.assumed,
    fixes: remedy("raise-revision", "Raise the revision", [setLiteral(revision, old.number + 1)]),
  };
  return [
    isDropped
      ? {
          ...common,
          problem: "dropped",
          place: revision,
          severity: "error",
          title: "This upgrade drops the write-only values",
          message: `This change upgrades ${objectName(head)}, and the provider sends \`set_wo\` only when \`set_wo_revision\` rises. The release loses those values, and no plan shows it. Raise the revision with every change of the release.`,
        }
      : {
          ...common,
          problem: "stale",
          place,
          title: "This edit never reaches the release",
          message:
            "Terraform keeps no copy of `set_wo`, and sends it only when `set_wo_revision` rises. The plan does not show this edit. Raise the revision.",
        },
  ];
}
