import { symlinkSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { analyse } from "../../src/review/analyse.ts";
import { gitTree } from "../../src/source/git-tree.ts";
import { workingTree } from "../../src/source/working-tree.ts";
import { configMapYaml, manifest } from "../review/support.ts";
import { commit, repository, write } from "./scratch.ts";

const loads = (name) => manifest(`yamldecode(file("\${path.root}/../k8s/${name}.yaml"))`);
const documents = (rest) =>
  Object.fromEntries(["a", "b", "c"].map((name) => [`k8s/${name}.yaml`, configMapYaml(rest)]));

test("among many modules, loaders are found without reading the others", async () => {
  const bystanders = Object.fromEntries(Array.from({ length: 30 }, (_, index) => [`m${index}/main.tf`, "locals {}\n"]));
  const root = repository({
    ...bystanders,
    ...documents(),
    "my app/main.tf": loads("a"),
    "common/loader.txt": loads("b"),
  });
  symlinkSync("../common/loader.txt", join(root, "m0/linked.tf"));
  const base = gitTree(root, commit(root));
  write(root, { ...documents("status: {}\n"), "untracked/main.tf": loads("c") });

  for (const open of [() => workingTree(root), () => gitTree(join(root, "m1"), commit(root))]) {
    const [tree, read] = [open(), []];
    const head = {
      ...tree,
      read: (entries) => read.push(...entries.map(({ path }) => path)) + 1 && tree.read(entries),
    };
    const { findings } = await analyse({ base, head });
    expect(findings.map(({ file }) => file)).toEqual(Object.keys(documents()));
    expect(read).not.toContain("m7/main.tf");
  }
});
