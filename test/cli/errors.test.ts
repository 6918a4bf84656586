import { join } from "node:path";
import { expect, test } from "vitest";
import { git, repository, scratch } from "../source/scratch.ts";
import { cronJob, HEALTHY, kubesnag } from "./run.ts";

function expectRefusal({ status, stdout, stderr }: ReturnType<typeof kubesnag>, cause: string) {
  expect(stderr).toMatch(/^kubesnag: [^\n]+\n$/);
  expect(stderr).toContain(cause);
  expect({ status, stdout }).toEqual({ status: 2, stdout: "" });
}

test.each([
  ["chek", "Did you mean check?"],
  ["check --formt json", "Did you mean --format?"],
  ["check --format xml", "text, json, sarif, gitlab, markdown"],
  ["check --fail-on all", "fail-on must be error, warning or never"],
  ["check --kubernetes-version latest", "kubernetes-version must be"],
  ["check --provider-version 2", "provider-version must be"],
  ["check --base", "argument missing"],
  ["check --base=", "It is empty"],
  ["check --head main", "--head needs --base"],
  ["check --base a --base-dir b", "cannot be used with"],
  ["check --base a --head b --fix", "cannot be used with option '--fix'"],
  ["check a.yaml b", "b: no such file or directory"],
  ["check --staged --fix", "cannot be used with"],
  ["check --staged", "not in a git repository, which --staged needs"],
  ["check --no-merge-base", "--no-merge-base needs --base"],
  ["check --base-dir . . .", "compared with one directory"],
  ["migrate a.yaml", "a.yaml: not a directory"],
  ["migrate --state nope.json", "cannot read --state nope.json: no such file or directory"],
  ["migrate --state a.yaml", "is not what `terraform show -json` prints"],
  ["check nope", "nope: no such file or directory"],
  ["check --base-dir . a.yaml", "a.yaml: not a directory"],
  ["check --base-dir nope", "nope: no such file or directory"],
  ["check --base main", "not in a git repository"],
  ["check --config nope.yml", "--config nope.yml: no such file or directory"],
  ["check --config a.yaml", 'a.yaml:1: unknown key "apiVersion"'],
  ["explain cron-zt", 'did you mean "cron-tz"?'],
])("kubesnag %s", (command, cause) => {
  expectRefusal(kubesnag(scratch({ "a.yaml": HEALTHY }), command.split(" ")), cause);
});

test.each([
  ["--base nope", 'unknown ref "nope"'],
  ["--base main --head nope", 'unknown ref "nope"'],
  ["--base=--all", 'unknown ref "--all"'],
  ["--base main --head main nope", "nope: no such directory or file in main"],
  ["--base main out", "git ignores out"],
])("in a repository, check %s", (flags, cause) => {
  const root = repository({ ".gitignore": "out/", "out/a.yaml": HEALTHY });
  expectRefusal(kubesnag(root, ["check", ...flags.split(" ")]), cause);
});

test("a bare repository needs --head", () => {
  const root = scratch();
  git(root, "clone", "--bare", repository(), "bare");
  expectRefusal(kubesnag(join(root, "bare"), ["check", "--base", "main"]), "--base and --head");
});

test("--base needs git", () => {
  expectRefusal(kubesnag(repository(), ["check", "--base", "main"], { PATH: scratch() }), "cannot run git");
});

test("no command prints the usage and fails; asking for it does not", () => {
  const usage = expect.stringContaining("Usage: kubesnag");
  expect(kubesnag(scratch(), [])).toEqual({ status: 2, stdout: "", stderr: usage });
  expect(kubesnag(scratch(), ["check", "--help"])).toEqual({ status: 0, stdout: usage, stderr: "" });
});

test("a file that does not parse gets one line, does not fail the run, and hides no other", () => {
  const broken = { "broken/main.tf": 'resource "kubernetes_job_v1" "a" {\n  spec = = 1\n}\n' };
  const alone = kubesnag(scratch(broken), ["check"]);
  expect(alone.status).toBe(0);
  expect(alone.stdout.match(/broken\/main\.tf:2: \S/g)).toHaveLength(1);
  expect(alone.stdout).toContain("Could not check");
  expect(kubesnag(scratch({ ...broken, "a.yaml": cronJob("a") }), ["check"]).status).toBe(1);
});
