import type { Change, Pair } from "../../changes/change.ts";
import type { KubeObject } from "../../objects/object.ts";
import { compareValues } from "../../value/compare.ts";
import type { Outcome } from "./check.ts";
import { blockedAt } from "./check.ts";

/** What a rule says of an object that is edited where it stands. A replacement makes it moot, and a possible one open. */
export function whileItStays<Subject extends KubeObject>(
  change: Change<Subject>,
  look: (pair: Pair<Subject>) => Iterable<Outcome>,
): Outcome[] {
  if (!change.head || (change.fate !== "updated" && change.fate !== "unknown")) return [];
  const { base, head } = change;
  if (compareValues(base.body.value, head.body.value) === "same") return [];
  const outcomes = [...look({ base, head })];
  if (change.fate === "updated") return outcomes;
  return outcomes.flatMap((it) => ("problem" in it ? blockedAt(it.place, change.doubt) : it));
}
