import { groupBy } from "../group-by.ts";
import { HAND_OVER_TERRAFORM } from "../hand-over/blocks.ts";
import type { Cleanup } from "../migrate/cleanup.ts";
import type { ExpectedPlan, MigrationResult } from "../migrate/result.ts";
import { listed } from "../text/markdown.ts";
import { printable } from "./printable.ts";
import { placeOf, plural } from "./summary.ts";

const LISTED_PLANS = 20;

/** What `migrate` did and left, what the plans should show, and what to do next. `shown` gives a path as the user would type it. */
export function renderMigration(result: MigrationResult, isDryRun: boolean, shown: (path: string) => string): string {
  const { resources, dataSources, changes, left, unread } = result;
  const done = listed(
    [resources > 0 && plural(resources, "resource"), dataSources > 0 && plural(dataSources, "data source")].filter(
      (it) => it !== false,
    ),
  );
  const rest =
    left.length > 0
      ? ` ${plural(left.length, "block")} ${left.length === 1 ? "is" : "are"} left, as listed above.`
      : "";
  const nothing =
    left.length + unread.length > 0 ? "Migrated nothing." : "Nothing to migrate: no deprecated type is in use.";
  const paragraphs = [
    ...[...groupBy(left, ({ reason }) => reason)].map(([reason, blocks]) => [
      `Left: ${reason}`,
      ...blocks.flatMap(({ file, line, address, steps }) => [
        `  ${shown(file)}:${line}: ${address}`,
        ...steps.map((it) => it && `    ${it}`),
      ]),
    ]),
    unread.length > 0
      ? ["Not read:", ...unread.map((it) => `  ${placeOf({ ...it, file: shown(it.file) })}: ${it.reason}`)]
      : [],
    [
      (done ? `${isDryRun ? "Would migrate" : "Migrated"} ${done}, in ${plural(changes.length, "file")}.` : nothing) +
        rest,
    ],
    expectations(result, shown),
    isDryRun && done ? ["Nothing was written. Run it again without --dry-run."] : nextSteps(result),
  ];
  return paragraphs
    .filter((it) => it.length > 0)
    .map((lines) => `${lines.map(printable).join("\n")}\n`)
    .join("\n");
}

function expectations({ plans, assumedRoots }: MigrationResult, shown: (path: string) => string): string[] {
  if (plans.length === 0) return [];
  const count = (own: readonly ExpectedPlan[]): string =>
    `${own.some(({ mayBeMore }) => mayBeMore) ? "at least " : ""}${own.reduce((sum, { imports }) => sum + imports, 0)} to import`;
  const others = plans.slice(LISTED_PLANS);
  return [
    "The plan should show nothing to add and nothing to destroy, and:",
    ...plans
      .slice(0, LISTED_PLANS)
      .map(
        (it) =>
          `  ${shown(it.root)}${it.environment && ` (${it.environment})`}: ${count([it])}${it.isFromState ? ", with ids that are right only for the given state" : ""}`,
      ),
    ...(others.length > 0 ? [`  ${plural(others.length, "other plan")}: ${count(others)}`] : []),
    "An import may come with an update in place, which sets an argument such as wait_for_rollout.",
    ...(assumedRoots.length > 0
      ? [
          `Taken for root modules, although they have no backend: ${listed(assumedRoots.map(shown))}. If one is called as a module, move its imports to the caller.`,
        ]
      : []),
  ];
}

function nextSteps({ plans }: MigrationResult): string[] {
  if (plans.length === 0) return [];
  return [
    "Next:",
    `  1. Plan each environment, with Terraform ${HAND_OVER_TERRAFORM} or OpenTofu 1.10 or later. Stop if a plan adds or destroys anything.`,
    "  2. Apply in every environment.",
    "  3. Run kubesnag migrate --cleanup. Until then, an environment that does not exist yet cannot be planned.",
  ];
}

export function renderCleanup({ blocks, changes }: Cleanup, isDryRun: boolean): string {
  if (blocks === 0) return "Nothing to clean up: no block here was written by kubesnag migrate.\n";
  return `${isDryRun ? "Would delete" : "Deleted"} ${plural(blocks, "block")} from ${plural(changes.length, "file")}.

Every plan should now be empty. One that destroys something is of an environment that has not applied
the migration yet: bring the blocks back, and apply them there first.
`;
}
