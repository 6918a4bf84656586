import { cached } from "../../cached.ts";
import type { Change } from "../../changes/change.ts";
import type { Check, Context, Outcome } from "../../checks/support/check.ts";
import { messageOf } from "../../errors.ts";
import type { KubeObject } from "../../objects/object.ts";
import { isDormant } from "../../objects/object.ts";
import { siteOf } from "../../objects/positions.ts";
import type { Cursor } from "../../value/cursor.ts";
import type { Result, Sighting } from "./sighting.ts";
import { isDoubt, isSighting } from "./sighting.ts";

/** What the rules for its form see in one object. */
export function inspect(checks: readonly Check[], object: KubeObject, context: Context): Result[] {
  const fitting = checks.filter((it) => it.inspect && takes(it, object) && (it.includesDormant || !isDormant(object)));
  const results = run(fitting, object, (check) => check.inspect?.(object, context));
  return isDormant(object) ? results.filter((it) => !isDoubt(it)) : results;
}

/** What the rules for its forms see in one change. */
export function compare(checks: readonly Check[], change: Change, context: Context): Result[] {
  const { base, head = base } = change;
  const fitting = checks.filter((it) => it.compare && takes(it, base) && takes(it, head));
  return run(fitting, head, (check) => check.compare?.(change, context)).map((it) =>
    isSighting(it) ? { ...it, isOfChange: true } : it,
  );
}

function takes({ forms }: Check, { form }: KubeObject): boolean {
  return forms.includes(form);
}

function run(
  checks: readonly Check[],
  subject: KubeObject,
  outcomesOf: (check: Check) => Iterable<Outcome> | undefined,
): Result[] {
  const results: Result[] = [];
  for (const check of checks) {
    const before = results.length;
    try {
      for (const outcome of outcomesOf(check) ?? []) results.push(resultOf(check, outcome, subject));
    } catch (error) {
      // A rule that throws costs the review nothing else.
      results.splice(before, Infinity, { check, object: subject, error: messageOf(error) });
    }
  }
  return results.length > 1 ? withoutSuperseded(results, subject) : results;
}

function resultOf(check: Check, outcome: Outcome, subject: KubeObject): Result {
  if ("blockedBy" in outcome) return { ...outcome, check, object: subject };
  const object = outcome.object ?? subject;
  return { check, trap: outcome, object, at: outcome.at ?? siteOf(object, outcome.place) };
}

/**
 * Leaves out what a more particular rule says of the same place in the same object. Given a `subject`, all results
 * count as about that one, as the two sides of a change do.
 */
export function withoutSuperseded(results: readonly Result[], subject?: KubeObject): Result[] {
  const keyOf = (rule: string, { path }: Cursor): string => `${rule} ${path.join()}`;
  const covered = cached((_: KubeObject) => new Set<string>());
  for (const { check, trap, object } of results.filter(isSighting))
    for (const rule of check.supersedes ?? []) covered(subject ?? object).add(keyOf(rule, trap.place));
  const isCovered = ({ check, trap, object }: Sighting): boolean =>
    [trap.place, ...(trap.restsOn ?? [])].some((place) => covered(subject ?? object).has(keyOf(check.id, place)));
  return results.filter((it) => !isSighting(it) || !isCovered(it));
}
