import { rmSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { commit, git, repository, scratch, write } from "../source/scratch.ts";
import { cronJob, filesFound, HEALTHY, kubesnag, report } from "./run.ts";

const namespace = (name: string) =>
  `resource "kubernetes_namespace_v1" "a" {\n  metadata {\n    name = ${name}\n  }\n}\n`;
const STATUS = "apiVersion: v1\nkind: Namespace\nmetadata:\n  name: a\nstatus: {}\n";
const loader = (name: string) =>
  `resource "kubernetes_manifest" "a" {\n  manifest = yamldecode(file("../yaml/${name}.yaml"))\n}\n`;
const MODULE = `variable "name" {}\n${namespace('"${var.name}-x"')}`;
const caller = (name: string) => `module "m" {\n  source = "../module"\n  name = "${name}"\n}\n`;

/** Each folder has a mistake of its own. */
const FILES = {
  "own/main.tf": namespace('"a.b"'),
  "own/outputs.tf": "",
  "loads/main.tf": loader("loaded"),
  "yaml/loaded.yaml": STATUS,
  "yaml/plain.yaml": cronJob("a"),
  "module/main.tf": MODULE,
  "module/outputs.tf": "",
  "calls/main.tf": caller("c.d"),
  "vars/main.tf": MODULE,
  "vars/env/prod.tfvars": 'name = "e.f"\n',
  "unit/terragrunt.hcl": 'terraform {\n  source = "../wrapped"\n}\ninputs = {\n  name = "g.h"\n}\n',
  "wrapped/main.tf": MODULE,
  "README.md": "",
};

describe.each([
  ["in git", repository],
  ["outside git", scratch],
])("a file as an argument, %s", (_, open) => {
  test.each([
    [["own/outputs.tf"], ["own"]],
    [["yaml/loaded.yaml"], ["loads"]],
    [["module/outputs.tf"], ["calls"]],
    [["vars/env/prod.tfvars"], ["vars"]],
    [["unit/terragrunt.hcl"], ["unit"]],
    [
      ["own/main.tf", "calls", "README.md"],
      ["calls", "own"],
    ],
    [["README.md"], []],
  ])("%s stands for %s", (paths, roots) => {
    const { findings } = report(open(FILES), ...paths);
    expect(findings.map(({ affects }) => affects[0].root).sort()).toEqual(roots);
  });

  test("plain YAML stands for itself", () => {
    expect(filesFound(open(FILES), "yaml/plain.yaml")).toEqual(["yaml/plain.yaml"]);
  });
});

test("with --base, a file narrows the change", () => {
  const root = repository();
  write(root, FILES);
  expect(filesFound(root, "--base", "main", "own/outputs.tf")).toEqual(["own/main.tf"]);
});

describe("--staged", () => {
  test("reviews the index against HEAD, whatever the disk holds", () => {
    const root = repository({ "old.yaml": cronJob("old"), "a.yaml": HEALTHY, "b.yaml": HEALTHY });
    write(root, { "a.yaml": cronJob("a") });
    git(root, "add", "a.yaml");
    write(root, { "a.yaml": HEALTHY, "b.yaml": cronJob("b"), "untracked.yaml": cronJob("c") });
    expect(filesFound(root, "--staged")).toEqual(["a.yaml"]);
  });

  test("finds who loads a staged file, although the disk has lost it", () => {
    const root = repository({ "loads/main.tf": loader("a"), "yaml/a.yaml": STATUS.replace("status: {}\n", "") });
    write(root, { "yaml/a.yaml": STATUS });
    git(root, "add", "--all");
    rmSync(join(root, "loads"), { recursive: true });
    expect(report(root, "--staged").findings).toMatchObject([{ rule: "manifest-status" }]);
  });

  test("works before the first commit", () => {
    const root = scratch({ "a.yaml": cronJob("a") });
    git(root, "init");
    git(root, "add", "--all");
    expect(filesFound(root, "--staged")).toEqual(["a.yaml"]);
  });

  test("refuses a merge conflict", () => {
    const root = repository({ "a.yaml": HEALTHY });
    git(root, "branch", "topic");
    commit(root, { "a.yaml": cronJob("a") });
    git(root, "switch", "topic");
    commit(root, { "a.yaml": cronJob("b") });
    expect(() => git(root, "merge", "main")).toThrow();
    expect(kubesnag(root, ["check", "--staged"])).toMatchObject({
      status: 2,
      stderr: expect.stringContaining("a.yaml has a merge conflict"),
    });
  });
});

test("--no-merge-base works in a clone of depth 1", () => {
  const origin = repository({ "old.yaml": cronJob("old") });
  git(origin, "switch", "--create", "topic");
  commit(origin, { "a.yaml": cronJob("a") });
  const root = scratch();
  git(root, "clone", "--depth", "1", "--no-single-branch", `file://${origin}`, ".");
  expect(kubesnag(root, ["check", "--base", "origin/main"]).stderr).toContain("--no-merge-base");
  expect(filesFound(root, "--base", "origin/main", "--no-merge-base")).toEqual(["a.yaml"]);
});

test("--format gitlab lists the findings, and the files that could not be read", () => {
  const root = scratch({ "a.yaml": cronJob("a"), "broken/main.tf": 'resource "kubernetes_pod" "a" {\n' });
  const { status, stdout, stderr } = kubesnag(root, ["check", "--format", "gitlab"]);
  expect(JSON.parse(stdout)).toEqual([
    {
      description: expect.stringContaining("does not belong in the schedule. Kubernetes"),
      check_name: "cron-tz",
      fingerprint: report(root).findings[0].fingerprint,
      severity: "critical",
      location: { path: "a.yaml", lines: { begin: 6 } },
    },
    expect.objectContaining({
      check_name: "not-checked",
      location: expect.objectContaining({ path: "broken/main.tf" }),
    }),
  ]);
  expect([status, stderr]).toEqual([1, expect.stringContaining("1 error")]);
});
