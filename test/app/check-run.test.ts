import { expect, test } from "vitest";
import { reportResult } from "../../src/app/check-run.ts";
import { result } from "../github/support.ts";

test("the check fails when a rule has, whatever `fail-on` says", async () => {
  const created = [];
  const repository = { name: {}, writer: { checks: { create: async (run) => created.push(run) } } };
  const inspection = {
    result: result([], { failedRules: ["cron-tz"] }),
    config: { failOn: "never" },
    commits: {},
    notes: [],
  };
  await reportResult(repository, { kind: "pull", number: 1 }, inspection, new Map(), []);
  expect(created).toMatchObject([{ conclusion: "failure", output: { title: "Could not finish: cron-tz failed." } }]);
});
