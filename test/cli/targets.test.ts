import { cpSync, rmSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { commit, git, repository, scratch, write } from "../source/scratch.ts";
import { cronJob, filesFound, HEALTHY, kubesnag, ROOT, report } from "./run.ts";

/** On branch `topic`, which adds two traps. `main` had one before, and has since fixed it. */
function branched() {
  const root = repository({ "old/job.yaml": cronJob("old") });
  git(root, "branch", "topic");
  commit(root, { "old/job.yaml": HEALTHY });
  git(root, "switch", "topic");
  commit(root, { "my apps/a.yaml": cronJob("a"), "other/b.yaml": cronJob("b") });
  return root;
}

describe("an audit", () => {
  test("outside git reports on DIR, with paths from the working directory", () => {
    const root = scratch({ "apps/a.yaml": cronJob("a"), "other/b.yaml": cronJob("b") });
    expect(filesFound(root)).toEqual(["apps/a.yaml", "other/b.yaml"]);
    const [finding, ...others] = report(join(root, "other"), "../apps").findings;
    expect([finding.file, finding.fix?.edits[0].file, others]).toEqual(["../apps/a.yaml", "../apps/a.yaml", []]);
  });

  test("in git reads what DIR loads from elsewhere in the repository", () => {
    const root = repository({
      "infra/main.tf": 'resource "kubernetes_manifest" "a" {\n  manifest = yamldecode(file("../yaml/a.yaml"))\n}\n',
      "yaml/a.yaml": "apiVersion: v1\nkind: Namespace\nmetadata:\n  name: a\nstatus: {}\n",
      "other/b.yaml": cronJob("b"),
    });
    expect(report(join(root, "infra")).findings).toMatchObject([{ rule: "manifest-status", file: "../yaml/a.yaml" }]);
  });

  test("leaves out what git ignores, unless that is DIR", () => {
    const root = repository({ ".gitignore": "out/\n" });
    write(root, { "out/deep/a.yaml": cronJob("a"), "new.yaml": cronJob("new") });
    expect(filesFound(root)).toEqual(["new.yaml"]);
    expect(filesFound(root, "out")).toEqual(["out/deep/a.yaml"]);
    expect(filesFound(root, "out/deep")).toEqual(["out/deep/a.yaml"]);
  });

  test("needs no git", () => {
    const root = repository({ "a.yaml": cronJob("a") });
    expect(kubesnag(root, ["check"], { PATH: scratch() })).toMatchObject({ status: 1, stderr: "" });
  });
});

describe("--base", () => {
  test("reviews the work tree from the merge base, uncommitted files included", () => {
    const root = branched();
    write(root, { "untracked.yaml": cronJob("untracked"), "other/b.yaml": HEALTHY });
    expect(filesFound(root, "--base", "main")).toEqual(["my apps/a.yaml", "untracked.yaml"]);
    expect(filesFound(join(root, "my apps"), "--base", "main")).toEqual(["a.yaml"]);
  });

  test("with --head ignores the work tree, and DIR need not be on disk", () => {
    const root = branched();
    git(root, "switch", "main");
    expect(filesFound(root, "--base", "main", "--head", "topic")).toEqual(["my apps/a.yaml", "other/b.yaml"]);
    expect(filesFound(join(root, "old"), "--base", "main", "--head", "topic", "../other")).toEqual(["../other/b.yaml"]);
  });

  test("with --head works in a bare repository", () => {
    const bare = scratch();
    git(bare, "clone", "--bare", branched(), ".");
    expect(filesFound(bare, "--base", "main", "--head", "topic", "other")).toEqual(["other/b.yaml"]);
    expect(filesFound(scratch(), "--base", "main", "--head", "topic", bare)).toHaveLength(2);
  });

  test("works from a git hook, which sets GIT_DIR", () => {
    const root = branched();
    const { stdout } = kubesnag(root, ["check", "--base", "main", "other"], { GIT_DIR: join(root, ".git") });
    expect(stdout).toMatch(/^other\/b\.yaml:6: error.*Found 1 error\./s);
  });
});

describe("--base-dir", () => {
  test("prints something deleted at the path it had in DIR", () => {
    const root = scratch();
    for (const side of ["before", "after"])
      cpSync(join(ROOT, "fixtures/demo/head"), join(root, side), { recursive: true });
    rmSync(join(root, "after/coupons.tf"));
    expect(report(root, "--base-dir", "before", "after").findings).toContainEqual(
      expect.objectContaining({ rule: "delete-propagation", side: "base", file: "after/coupons.tf" }),
    );
  });

  test("does not take a base inside DIR for part of it", () => {
    const root = scratch({ "old/a.yaml": cronJob("a"), "a.yaml": cronJob("a"), "b.yaml": cronJob("b") });
    expect(filesFound(root, "--base-dir", "old")).toEqual(["b.yaml"]);
  });
});

describe("the configuration", () => {
  const OFF = "rules:\n  cron-tz: off\n";

  test("comes from the top of the repository", () => {
    const root = repository({ ".github/kubesnag.yml": "ignore: [apps/a.yaml]" });
    write(root, { "apps/a.yaml": cronJob("a"), "apps/b.yaml": cronJob("b") });
    expect(filesFound(join(root, "apps"))).toEqual(["b.yaml"]);
  });

  test("comes from the base, and the run says when the head's differs", () => {
    const root = branched();
    expect(kubesnag(root, ["check", "--base", "main"]).stderr).toBe("");
    write(root, { ".github/kubesnag.yml": OFF });
    expect(kubesnag(root, ["check", "--base", "main"])).toMatchObject({
      status: 1,
      stderr: expect.stringContaining(".github/kubesnag.yml is not used"),
    });
    expect(filesFound(root, "--base", "main", "--config", ".github/kubesnag.yml")).toEqual([]);
  });

  test("gives way to flags", () => {
    const root = scratch({ ".github/kubesnag.yml": "fail-on: never", "a.yaml": cronJob("a") });
    expect(kubesnag(root, ["check"]).status).toBe(0);
    expect(kubesnag(root, ["check", "--fail-on", "error"]).status).toBe(1);
  });
});
