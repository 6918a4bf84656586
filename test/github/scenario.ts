import { expect } from "vitest";
import { cronJob, deployment, FIVE_TRAPS, ZONED } from "./samples.ts";
import type { StandIn } from "./stand-in/index.ts";
import type { Pull } from "./stand-in/pull.ts";
import { markerOf, openRules } from "./support.ts";

/** A pull request's whole life, the same for the Action and the App. `review` resolves once an event is dealt with. */
export async function lifeOfAPullRequest(github: StandIn, review: (pull: Pull, action: string) => Promise<unknown>) {
  github.commitToMain(FIVE_TRAPS.base);
  const told = () => [pull.reviews.length, pull.issueComments.length, ...openRules(pull.comments)];

  // Open. The trap that reaches the target branch meanwhile is not this change's.
  const pull = github.open(
    { "apps/web.tf": deployment("web", { limits: false }) },
    { "other/main.tf": cronJob("other", ZONED) },
  );
  await review(pull, "opened");
  expect(told()).toEqual([1, 1, "resources-removal"]);

  // Push a second trap, and shift the first.
  pull.push({ "apps/report.tf": cronJob("report", ZONED), "apps/web.tf": `# The shop\n${pull.text("apps/web.tf")}` });
  await review(pull, "synchronize");
  expect(told()).toEqual([2, 1, "cron-tz", "resources-removal"]);

  pull.rebase(github.commitToMain({ "README.md": "Moved on\n" }));
  await review(pull, "synchronize");
  expect(told()).toEqual([2, 1, "cron-tz", "resources-removal"]);

  const [removal] = pull.suggestions;
  const beforeAccepting = pull.text("apps/web.tf");
  pull.accept([removal]);
  await review(pull, "synchronize");
  expect(told()).toEqual([2, 1, "cron-tz"]);
  expect(removal.body).toContain("**Fixed**");
  expect(pull.suggestions).not.toContain(removal);

  // Revert it.
  pull.push({ "apps/web.tf": beforeAccepting });
  await review(pull, "synchronize");
  expect(told()).toEqual([3, 1, "cron-tz", "resources-removal"]);
  expect(markerOf(removal).state).toBe("fixed");
  expect(Object.keys(pull.applied(pull.suggestions)).sort()).toEqual(["apps/report.tf", "apps/web.tf"]);
}
