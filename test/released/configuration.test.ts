import { expect, test } from "vitest";
import { pullEvent, runAction } from "../action/runner.ts";
import { kubesnag } from "../cli/run.ts";
import { standIn } from "../github/support.ts";
import { scratch } from "../source/scratch.ts";
import { isFromFirstRelease, recorded, recordedText } from "./recorded.ts";

const config = { ".github/kubesnag.yml": recordedText("kubesnag.yml") };
const { files, ...expected } = recorded("configured.json");

// Without any one key but resolve-threads, these files give another result.
test("the configuration gives the same findings, severities and exit status", () => {
  const args = ["check", "--base-dir", scratch(config), "--format", "json"];
  const { status, stdout, stderr } = kubesnag(scratch({ ...config, ...files }), args);
  expect(stderr).toBe("");
  const findings = JSON.parse(stdout)
    .findings.filter(isFromFirstRelease)
    .map(({ rule, severity, file }) => ({ rule, severity, file }));
  expect({ status, findings }).toEqual(expected);
});

test("the configuration has threads resolved", async () => {
  const github = await standIn(config);
  github.contentsWrite = true;
  const pull = github.open({ "report.yaml": files["report.yaml"] });
  await runAction(github, pullEvent(pull));
  pull.push({ "report.yaml": null });
  await runAction(github, pullEvent(pull));
  expect(pull.comments).toMatchObject([{ resolved: true }]);
});
