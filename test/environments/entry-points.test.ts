import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { memoryTree, review } from "../../src/index.ts";
import { pullEvent, runAction } from "../action/runner.ts";
import { pullWebhook } from "../app/server.ts";
import { app } from "../app/support.ts";
import { kubesnag, report } from "../cli/run.ts";
import { standIn } from "../github/support.ts";
import { cronJob } from "../review/support.ts";
import { repository, scratch, write } from "../source/scratch.ts";
import { hits, LARGE, SIZED, SMALL, variable } from "./support.ts";

const BASE = { "app/main.tf": SIZED, "app/dev.tfvars": LARGE, "app/prod.tfvars": LARGE };
const SHRUNK = { "app/dev.tfvars": SMALL, "app/prod.tfvars": SMALL };

describe("the command line", () => {
  const schedule = (day) => `at = "0 0 * * ${day}"\n`;
  const files = {
    "main.tf": variable("at") + cronJob("var.at"),
    "good.tfvars": schedule(0),
    "bad.tfvars": schedule(7),
  };

  test.each([
    ["--var-file good.tfvars", 0],
    ["--var-file good.tfvars --var-file bad.tfvars", 1],
    ["--var-file bad.tfvars --var at=@daily", 0],
    ["--var at=@daily --var-file bad.tfvars", 1],
    ["--environment good", 0],
    ["--environment bad", 1],
  ])("%s has %i findings", (flags, count) => {
    expect(report(scratch(files), ...flags.split(" ")).findings).toHaveLength(count);
  });

  test("a var file is read on each side, by its path from the working directory", () => {
    const root = repository(BASE);
    write(root, SHRUNK);
    const { findings } = report(join(root, "app"), "--base", "HEAD", "--var-file", "prod.tfvars");
    expect(findings).toMatchObject([{ rule: "destructive-replace", file: "prod.tfvars", affects: [{ root: "." }] }]);
  });

  test("a var file outside the repository gives values, and is never edited", () => {
    const outside = join(scratch({ "values.tfvars": schedule(7) }), "values.tfvars");
    expect(report(repository(files), "--var-file", outside).findings).toMatchObject([{ file: "main.tf", fix: null }]);
  });

  test.each([
    ["--var-file absent.tfvars", /cannot read --var-file absent.tfvars/],
    ["--var hunter2", /^(?!.*hunter2).*must be NAME=VALUE/s],
    ["--environment god", /did you mean "good"/],
  ])("%s is an error", (flags, cause) => {
    const run = kubesnag(scratch(files), ["check", ...flags.split(" ")]);
    expect(run).toMatchObject({ status: 2, stderr: expect.stringMatching(cause) });
  });
});

test("review() takes var files and variables", async () => {
  const trees = { base: memoryTree(BASE), head: memoryTree({ ...BASE, ...SHRUNK }) };
  const settings = { varFiles: ["app/prod.tfvars"], environment: "live" };
  expect(hits(await review({ ...trees, settings }))).toEqual(["app/prod.tfvars:1 app@live"]);
  expect(hits(await review({ ...trees, settings: { ...settings, variables: { size: "1Gi" } } }))).toEqual([]);
});

test.each([
  [{}, ["app/dev.tfvars", "app/prod.tfvars"]],
  [{ environment: "prod" }, ["app/prod.tfvars"]],
  [{ "var-file": "app/prod.tfvars\napp/dev.tfvars" }, ["app/dev.tfvars"]],
  [{ var: "size=1Gi" }, []],
])("the Action with the inputs %j comments in %j", async (inputs, paths) => {
  const github = await standIn(BASE);
  const pull = github.open(SHRUNK);
  const { status } = await runAction(github, pullEvent(pull), { inputs });
  expect([status, pull.comments.map(({ path }) => path)]).toEqual([Math.min(paths.length, 1), paths]);
});

test("the App takes its environments from the configuration", async () => {
  const configuration = "environments:\n  live: { var-files: [app/prod.tfvars] }\n";
  const github = await standIn({ ...BASE, ".github/kubesnag.yml": configuration });
  const pull = github.open({ "app/prod.tfvars": SMALL });
  await (await app(github)).deliver(pullWebhook(pull));
  await expect.poll(() => github.checkRuns.at(-1)?.conclusion).toBe("failure");
  expect(pull.comments).toMatchObject([
    { path: "app/prod.tfvars", body: expect.stringContaining("environment `live`") },
  ]);
});
