import { ignoresChanges } from "../objects/lifecycle.ts";
import type { Release } from "../objects/object.ts";
import { versionOf } from "../providers/helm/chart.ts";
import type { Comparison } from "../value/compare.ts";
import { compareValues, overall } from "../value/compare.ts";
import type { Change, Pair } from "./change.ts";

/** Whether the change makes Terraform upgrade the release. Of a local chart, the provider watches only the version. */
export function upgrades({ base, head }: Pair<Release>): Comparison {
  const [before, after] = [base, head].map(({ chart }) => chart && versionOf(chart).text);
  if (before !== after) return "different";
  const names = [...new Set([base, head].flatMap(({ given }) => [...given.fields.keys()]))];
  const watched = names.filter((name) => name !== "set_wo" && !ignoresChanges(head, head.body.field(name)));
  return overall(
    watched.map((it) => compareValues(base.given.fields.get(it)?.value, head.given.fields.get(it)?.value)),
  );
}

/** The release on both sides, if the change leaves it installed. */
export function stayingRelease({ fate, base, head }: Change): Pair<Release> | undefined {
  return fate === "updated" && base.form === "helm" && head.form === "helm" ? { base, head } : undefined;
}
