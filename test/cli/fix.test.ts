import { chmodSync, cpSync, readdirSync, readFileSync, statSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { git, repository, scratch, write } from "../source/scratch.ts";
import { cronJob, kubesnag, ROOT, report } from "./run.ts";

test("leaves nothing fixable in the demo, and a second run writes nothing", () => {
  const root = scratch();
  cpSync(join(ROOT, "fixtures/demo"), root, { recursive: true });
  const args = ["--base-dir", "base", "head"];
  const before = report(root, ...args).findings;
  expect(before.filter(({ fix }) => fix).length).toBeGreaterThanOrEqual(4);

  const left = report(root, ...args, "--fix").findings;
  expect(left.map(({ rule }) => rule)).toEqual(before.filter(({ fix }) => !fix).map(({ rule }) => rule));
  expect(report(root, ...args).findings).toEqual(left);
  expect(kubesnag(root, ["check", ...args, "--fix"]).stderr).toBe("kubesnag: nothing to fix\n");
});

test("keeps the file's mode, byte order mark and line endings, and leaves no other file", () => {
  const root = scratch({ "a.yaml": `\uFEFF${cronJob("a").replaceAll("\n", "\r\n")}` });
  chmodSync(join(root, "a.yaml"), 0o750);
  expect(kubesnag(root, ["check", "--fix"])).toMatchObject({
    status: 0,
    stderr: "kubesnag: fixed cron-tz at a.yaml:6\nkubesnag: wrote 1 file\n",
  });
  const text = readFileSync(join(root, "a.yaml"), "utf8");
  expect(text).toMatch(/^\uFEFFapiVersion.*timeZone: "?Europe\/Oslo"?\r\n$/s);
  expect(text).not.toMatch(/[^\r]\n/);
  expect(statSync(join(root, "a.yaml")).mode & 0o777).toBe(0o750);
  expect(readdirSync(root)).toEqual(["a.yaml"]);
});

test("with --base, touches only what the change introduced in DIR, and not the index", () => {
  const root = repository({ "apps/old.yaml": cronJob("old") });
  write(root, { "apps/new.yaml": cronJob("new"), "other/new.yaml": cronJob("other") });
  git(root, "add", "--all");
  expect(kubesnag(join(root, "apps"), ["check", "--base", "main", "--fix"]).status).toBe(0);
  expect(git(root, "diff", "--name-only")).toBe("apps/new.yaml");
});
