import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { BACKEND, GENERATED, resource, stateText } from "../migrate/support.ts";
import { git, repository, scratch } from "../source/scratch.ts";
import { kubesnag } from "./run.ts";

const FILES = { "app/main.tf": BACKEND + resource("config_map", "a") };
const changedIn = (root: string) =>
  git(root, "status", "--porcelain")
    .split("\n")
    .filter(Boolean)
    .map((it) => it.trim());

test("from the first run to the cleanup", () => {
  const root = repository(FILES);
  expect(kubesnag(root, ["migrate"])).toMatchObject({ status: 0, stdout: expect.stringContaining("app: 1 to import") });
  expect(changedIn(root)).toEqual(["M app/main.tf", "?? app/migrations.tf"]);
  expect(kubesnag(root, ["check", "--base", "main"]).stdout).toContain("Nothing found");
  expect(kubesnag(root, ["migrate"])).toMatchObject({
    status: 0,
    stdout: expect.stringContaining("Nothing to migrate"),
  });
  expect(kubesnag(root, ["migrate", "--cleanup"]).stdout).toContain("Deleted 2 blocks from 1 file");
  expect(changedIn(root)).toEqual(["M app/main.tf"]);
});

test("--dry-run prints a diff without a Secret's values, and writes nothing", () => {
  const root = repository({ "main.tf": BACKEND + resource("secret", "a", 'data = { password = "hunter2" }') });
  const { stdout } = kubesnag(root, ["migrate", "--dry-run"]);
  expect(stdout).toContain('+resource "kubernetes_secret_v1" "a"');
  expect(stdout).not.toContain("hunter2");
  expect(changedIn(root)).toEqual([]);
});

test("it exits with 1 for what is left, and --state completes it", () => {
  const root = scratch({
    "main.tf": BACKEND + GENERATED,
    // As PowerShell redirects it.
    "state.json": Buffer.from(`\uFEFF${stateText({ "kubernetes_config_map.a": "default/a-x1" })}`, "utf16le"),
  });
  expect(kubesnag(root, ["migrate"])).toMatchObject({ status: 1, stdout: expect.stringContaining("main.tf:4") });
  expect(kubesnag(root, ["migrate", "--state", "state.json"]).status).toBe(0);
  expect(readFileSync(join(root, "migrations.tf"), "utf8")).toContain("default/a-x1");
});

test("a write that fails takes the earlier ones back", () => {
  const root = repository({
    ...FILES,
    "last/main.tf": FILES["app/main.tf"],
    "last/migrations.tf": "# Ignored.\n",
    "last/.gitignore": "migrations.tf\n",
  });
  expect(kubesnag(root, ["migrate"])).toMatchObject({
    status: 2,
    stderr: expect.stringMatching(/cannot write last\/migrations\.tf: .*no file was changed/),
  });
  expect([changedIn(root), existsSync(join(root, "app/migrations.tf"))]).toEqual([[], false]);
});

test("an audit on provider 3 ends with a hint, and nothing else does", () => {
  const root = repository();
  const { "app/main.tf": text } = FILES;
  const tail = (cwd: string, ...flags: string[]) =>
    kubesnag(cwd, ["check", ...flags])
      .stdout.trim()
      .split("\n")
      .at(-1);
  const plain = scratch({ "main.tf": text + resource("secret", "b", "count = 2") + resource("secret_v1", "c") });
  expect(tail(plain, "--provider-version", "3.1.0")).toMatch(
    /^Provider 3 deprecates the type of 2 resources\. `kubesnag migrate`/,
  );
  expect(tail(plain, "--provider-version", "2.38.0")).not.toContain("migrate");
  expect(tail(plain, "--base-dir", root)).not.toContain("migrate");
});
