import { describe, expect, test } from "vitest";
import { cronJob, deployment, ZONED } from "../github/samples.ts";
import { openRules, standIn } from "../github/support.ts";
import { pullEvent, runAction } from "./runner.ts";

const WEB = { "web.tf": deployment("web") };
const WARNING = { "web.tf": deployment("web", { limits: false }) };
const ERROR = { "report.tf": cronJob("report", ZONED) };
const CONFIG = ".github/kubesnag.yml";

describe("the Action reports", () => {
  test("through annotations and the step summary when the token is read-only, and passes", async () => {
    const github = await standIn(WEB);
    github.readOnly = true;
    const run = await runAction(github, pullEvent(github.open(WARNING)));
    expect(run).toMatchObject({ status: 0, outputs: { findings: "1", errors: "0", warnings: "1" } });
    expect(run.stdout).toMatch(/^::warning title=resources-removal.*,file=web.tf,line=\d+/m);
    expect(run.summary).toMatch(/The token is read-only.*```diff.*limits/s);
  });

  test("on a merge group, without comments, and writes SARIF", async () => {
    const github = await standIn();
    const merge_group = { base_sha: github.main, head_sha: github.git.commit(github.main, ERROR) };
    const inputs = { "sarif-file": "out/kubesnag.sarif" };
    const run = await runAction(github, { name: "merge_group", payload: { merge_group } }, { inputs });
    expect(run).toMatchObject({ status: 1, outputs: { errors: "1" } });
    expect(run.sarif.runs[0].results).toMatchObject([{ ruleId: "cron-tz" }]);
    expect(github.writes).toEqual([]);
  });

  test("when no relevant file changed", async () => {
    const github = await standIn({ ...WEB, ...ERROR });
    const run = await runAction(github, pullEvent(github.open({ "README.md": "Words\n" })));
    expect(run).toMatchObject({ status: 0, outputs: { findings: "0" }, summary: expect.stringContaining("Nothing") });
    expect(github.writes).toEqual([]);
  });

  test("that it reviewed nothing on another event", async () => {
    const run = await runAction(await standIn(), { name: "push", payload: {} });
    expect(run).toMatchObject({ status: 0, stdout: expect.stringMatching(/^::warning::Nothing was reviewed.*push/) });
  });

  test("a file that does not parse, calls nothing in it fixed, and reviews the rest", async () => {
    const github = await standIn(WEB);
    const pull = github.open(ERROR);
    await runAction(github, pullEvent(pull));
    pull.push({ "report.tf": `${ERROR["report.tf"]}{`, "other/report.tf": cronJob("other", ZONED) });
    const run = await runAction(github, pullEvent(pull));
    expect(run.stdout).toMatch(/^::warning::Not checked: report.tf/m);
    expect(openRules(pull.comments)).toEqual(["cron-tz", "cron-tz"]);
  });

  test("with truncated trees, symlinks and submodules, on GitHub Enterprise Server", async () => {
    const odd = { "a/link.tf": { symlink: "../../outside.tf" }, "a/vendor": { submodule: "1".repeat(40) } };
    const github = await standIn({ "b/c/web.tf": WEB["web.tf"] }, { enterprise: true });
    github.maxTreeRows = 2;
    const pull = github.open({ ...odd, "b/c/web.tf": WARNING["web.tf"] });
    expect(await runAction(github, pullEvent(pull))).toMatchObject({ status: 0, stderr: "" });
    expect(openRules(pull.suggestions)).toEqual(["resources-removal"]);
  });

  test("text from the repository without letting it become a workflow command", async () => {
    const github = await standIn();
    github.readOnly = true;
    const name = "x\n::add-mask::y,##[error]z";
    const change = { [`a/${name}.tf`]: ERROR["report.tf"], [`b/${name}.tf`]: "{", [`${name}.yaml`]: "{{ .Values }}" };
    const { stdout, outputs } = await runAction(github, pullEvent(github.open(change)));
    expect(outputs.findings).toBe("1");
    const plainLines = stdout.split("\n").filter((line) => !/^::(error|warning)[ :]/.test(line));
    expect(plainLines.join("\n")).not.toMatch(/^\s*::|##\[/m);
  });
});

describe("settings", () => {
  test("come from the target branch, never from the change", async () => {
    const github = await standIn(WEB);
    const pull = github.open(
      { ...WARNING, [CONFIG]: "rules:\n  resources-removal: off\n" },
      { [CONFIG]: "fail-on: warning\n" },
    );
    expect(await runAction(github, pullEvent(pull))).toMatchObject({ status: 1, outputs: { warnings: "1" } });
    expect(await runAction(github, pullEvent(pull), { inputs: { "fail-on": "never" } })).toMatchObject({ status: 0 });
  });

  test.each([
    [{ "fail-on": "sometimes" }, /fail-on must be .*"sometimes"/],
    [{ config: "missing.yml" }, /missing.yml: the configuration file does not exist/],
    [{ "github-token": "" }, /github-token input is empty/],
    [{ "github-token": "wrong" }, /401 to GET .*Bad credentials/],
  ])("%j gets one clear line", async (inputs, cause) => {
    const github = await standIn();
    const run = await runAction(github, pullEvent(github.open(ERROR)), { inputs });
    expect(run).toMatchObject({ status: 1, stderr: "", summary: expect.stringContaining("Could not run") });
    expect(run.stdout).toMatch(/^::error::kubesnag could not run\. .*\n$/);
    expect(run.stdout).toMatch(cause);
  });
});
