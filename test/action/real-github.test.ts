import { describe, expect, test } from "vitest";
import { proxyTo } from "../github/proxy.ts";
import { cronJob, UNZONED, ZONED } from "../github/samples.ts";
import { openRules, standIn } from "../github/support.ts";
import { pullEvent, runAction } from "./runner.ts";

const TRAP = { "report.tf": cronJob("report", ZONED) };
const SOUND = { "report.tf": cronJob("report", UNZONED) };
const CONFIG = ".github/kubesnag.yml";
const BROKEN = { [CONFIG]: "rules: [" };
const OFF = { [CONFIG]: "rules: { cron-tz: off }" };

const announcing = ({ number }, sha) => ({
  name: "pull_request",
  payload: { pull_request: { number, head: { sha } } },
});

test.each([
  ["", 1],
  ["127.0.0.1", 0],
])("with NO_PROXY=%s, the share of requests through the proxy is %i", async (NO_PROXY, share) => {
  const github = await standIn();
  const proxy = await proxyTo(github);
  const pull = github.open(TRAP);
  await runAction(github, pullEvent(pull), { env: { http_proxy: proxy.url, NO_PROXY } });
  expect(openRules(pull.comments)).toEqual(["cron-tz"]);
  expect(proxy.passed.length / github.requests.length).toBe(share);
});

describe("the configuration", () => {
  test("is the target branch's as it is now", async () => {
    const github = await standIn(BROKEN);
    const pull = github.open(TRAP);
    github.commitToMain(OFF);
    expect(await runAction(github, pullEvent(pull))).toMatchObject({ status: 0, outputs: { findings: "0" } });
  });

  test.each([
    ["adds the named file", {}, { "ci/snag.yml": OFF[CONFIG] }, { config: "ci/snag.yml" }],
    ["repairs it", BROKEN, OFF, {}],
    ["deletes a broken one", BROKEN, { [CONFIG]: null }, {}],
  ])("does not fail the change that %s, which is reviewed with the defaults", async (_, base, change, inputs) => {
    const github = await standIn(base);
    const run = await runAction(github, pullEvent(github.open({ ...change, ...TRAP })), { inputs });
    expect(run.outputs.findings).toBe("1");
    expect(run.summary).toContain("adds or repairs the configuration");
  });

  test("that broke after the branch began still fails it", async () => {
    const github = await standIn(OFF);
    const run = await runAction(github, pullEvent(github.open(SOUND, BROKEN)));
    expect(run).toMatchObject({ status: 1, stdout: expect.stringContaining("could not run") });
  });
});

describe("when the API's head is not the event's", () => {
  async function pushed(staleReads) {
    const github = await standIn();
    const pull = github.open(SOUND);
    const first = pull.head;
    pull.push(TRAP);
    pull.staleHeads.push(...Array(staleReads).fill(first));
    return { github, pull, first };
  }

  test("a short lag is waited out", async () => {
    const { github, pull } = await pushed(1);
    expect((await runAction(github, announcing(pull, pull.head))).status).toBe(1);
    expect(openRules(pull.comments)).toEqual(["cron-tz"]);
  });

  test("after a long lag the event's commit is judged", async () => {
    const { github, pull } = await pushed(99);
    expect((await runAction(github, announcing(pull, pull.head))).outputs.errors).toBe("1");
  });

  test("a later head is reviewed at once", async () => {
    const { github, pull, first } = await pushed(0);
    await runAction(github, announcing(pull, first));
    expect(openRules(pull.comments)).toEqual(["cron-tz"]);
    expect(github.sent(/^GET .*pulls\/1$/)).toHaveLength(2);
  });
});

test("a comparison whose diff is too slow still gives the merge base", async () => {
  const github = await standIn();
  github.slowDiffs = true;
  expect((await runAction(github, pullEvent(github.open(TRAP)))).outputs.errors).toBe("1");
});

test("a base with no files is reviewed against", async () => {
  const github = await standIn();
  github.commitToMain({ "README.md": null });
  expect((await runAction(github, pullEvent(github.open(TRAP)))).outputs.errors).toBe("1");
});

test("SARIF has what code scanning needs without a checkout", async () => {
  const github = await standIn();
  const { sarif } = await runAction(github, pullEvent(github.open(TRAP)), { inputs: { "sarif-file": "out.sarif" } });
  const [{ tool, results }] = sarif.runs;
  expect(tool.driver.rules.filter(({ fullDescription }) => !fullDescription?.text)).toEqual([]);
  expect(results[0].partialFingerprints.primaryLocationLineHash).toMatch(/^[\da-f]+:1$/);
});
