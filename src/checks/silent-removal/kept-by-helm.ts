import type { Pair } from "../../changes/change.ts";
import { set } from "../../edit/intent.ts";
import { ignoresChanges } from "../../objects/lifecycle.ts";
import type { Release } from "../../objects/object.ts";
import { siteOfEdit } from "../../objects/positions.ts";
import type { ChartValue } from "../../providers/helm/values.ts";
import { nameOfKeys, overlap, valuesOf } from "../../providers/helm/values.ts";
import type { Span } from "../../source/file.ts";
import { firstLineOf } from "../../source/file.ts";
import { isTerraformText } from "../../terraform/files.ts";
import { code } from "../../text/markdown.ts";
import type { Outcome } from "../support/check.ts";
import { blockedAt } from "../support/check.ts";
import { keepValues, remedy } from "../support/remedy.ts";
import { objectName } from "../support/wording.ts";

/** An upgrade starts from the last revision's values if it has none of its own, or says `reuse_values`. */
export function keptByHelm({ base, head }: Pair<Release>): Outcome[] {
  const [reset, reuse] = [head.body.field("reset_values"), head.body.field("reuse_values")];
  if (reset.boolean || reset.unknown) return [];
  const [before, after] = [valuesOf(base.body), valuesOf(head.body)];
  if (after.known.length > 0 && reuse.boolean !== true) return [];
  const isGone = ({ keys, place }: ChartValue): boolean => {
    // A list is replaced as a whole.
    const outer = keys.slice(
      0,
      [...keys, 0].findIndex((it) => typeof it === "number"),
    );
    const isMaybe = place.lineage.some(({ map }) => map?.repeatedBy);
    return !isMaybe && !place.isAbsent && !after.known.some((it) => overlap(it.keys, outer));
  };
  const gone = before.known.find(isGone);
  if (!gone) return [];
  const name = String(gone.place.path[0]);
  const place = head.body.field(name);
  if (ignoresChanges(head, place)) return [];
  if (after.doubt) return reuse.boolean ? blockedAt(place, after.doubt) : [];
  const keeps = `${objectName(head)} keeps ${code(nameOfKeys(gone.keys))}, although the plan shows it as removed`;
  const common = {
    place,
    at: emptiedFile(head, gone) ?? siteOfEdit(head, base.body.field(name), place),
    isDiscreet: true,
  };
  if (reuse.boolean) {
    return [
      {
        ...common,
        problem: "reused",
        title: "`reuse_values` keeps a value that this change removes",
        message: `With \`reuse_values\` an upgrade starts from the values of the last revision, so ${keeps}. Delete \`reuse_values\`, which also drops whatever was set by hand.`,
      },
    ];
  }
  return [
    {
      ...common,
      problem: "last-value",
      title: "Removing the last value changes nothing in the release",
      message: `An upgrade with no values at all uses those of the last revision, so ${keeps}. \`reset_values = true\` brings the chart's defaults back.`,
      fixes: reuse.unknown
        ? []
        : remedy("reset-values", "Reset the values", [set(reset, true)], { premises: keepValues(reuse) }),
    },
  ];
}

/** The start of the values file that had the value, if the release still loads it. */
function emptiedFile({ entries }: Release, { place }: ChartValue): Span | undefined {
  const path = place.span?.file.path ?? "";
  const starts = entries.map((it) => firstLineOf(it.spanOf({ start: 0, end: 1 })));
  return isTerraformText(path) ? undefined : starts.find(({ file }) => file.path === path);
}
