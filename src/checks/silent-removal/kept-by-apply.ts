import type { Pair } from "../../changes/change.ts";
import { set } from "../../edit/intent.ts";
import { appliesServerSide } from "../../objects/forms.ts";
import { ignoresChanges } from "../../objects/lifecycle.ts";
import type { KubectlResource } from "../../objects/object.ts";
import { isKind, isUnset } from "../../objects/object.ts";
import { gapLeftBy, siteOfEdit } from "../../objects/positions.ts";
import { podSpec } from "../../objects/workload.ts";
import { code, listed } from "../../text/markdown.ts";
import type { Trap } from "../support/check.ts";
import { keepValues, remedy } from "../support/remedy.ts";
import { objectName, shown } from "../support/wording.ts";

/** An apply removes what the last one set, but not the copy that the server made of it in another field. */
export function keptByApply(pair: Pair<KubectlResource>): Trap[] {
  return ignoresChanges(pair.head, pair.head.body) ? [] : [...keptAccount(pair), ...keptKeys(pair)];
}

function keptAccount({ base, head }: Pair): Trap[] {
  const [before, after] = [podSpec(base), podSpec(head)];
  if (!before || !after?.map || isKind(head, "Job", "Pod") || before.field("serviceAccount").hasKey) return [];
  const [old, place] = [before.field("serviceAccountName"), after.field("serviceAccountName")];
  if (isUnset(old) || old.string === "default" || !isUnset(place) || after.field("serviceAccount").hasKey) return [];
  return [
    {
      problem: "kept",
      place,
      at: siteOfEdit(head, old, place),
      title: "Removing `serviceAccountName` changes nothing in the cluster",
      message: `The server fills it in again from the older field \`serviceAccount\`, so ${objectName(head)} keeps ${shown(old)} and its rights. \`serviceAccountName: default\` resets it.`,
      fixes: remedy("reset", "Reset `serviceAccountName`", [set(place, "default", { after: gapLeftBy(old, place) })], {
        premises: keepValues(place),
      }),
    },
  ];
}

function keptKeys({ base, head }: Pair): Trap[] {
  if (!isKind(head, "Secret")) return [];
  const [text, data] = [head.body.field("stringData"), head.body.field("data")];
  const isGone = (key: string): boolean =>
    !base.body.field("data").field(key).hasKey && text.field(key).isAbsent && data.field(key).value === undefined;
  const gone = base.body
    .field("stringData")
    .fields()
    .filter((it) => !it.isAbsent && isGone(String(it.step)));
  const [first] = gone;
  if (!first) return [];
  const place = text.field(String(first.step));
  const way = appliesServerSide(head)
    ? "Delete it from the live Secret by hand: a server-side apply can only empty it."
    : "To delete it, give it the value `null` under `data` for one apply.";
  return [
    {
      problem: "kept",
      place,
      at: siteOfEdit(head, first, place),
      title: "A key that leaves `stringData` stays in the Secret",
      message: `The server has copied ${listed(gone.map(({ step }) => code(String(step))))} to \`data\`, which the apply leaves alone, so ${objectName(head)} keeps the value. ${way}`,
    },
  ];
}
