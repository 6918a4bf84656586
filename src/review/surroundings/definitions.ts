import { cached } from "../../cached.ts";
import { defines } from "../../objects/definitions.ts";
import type { KubeObject } from "../../objects/object.ts";
import { isKind } from "../../objects/object.ts";
import { isTestInput } from "../../objects/patch-or-sample.ts";
import { readPlainYaml } from "../../objects/plain-yaml.ts";
import { SourceFile } from "../../source/file.ts";
import type { Snapshot } from "../../source/snapshot.ts";
import { ParseCache } from "../../terraform/parse-cache.ts";

const KIND = "CustomResourceDefinition";
const SUFFIXES = [".yaml", ".yml"];
/** Where a tree is costly to read, only such paths are. */
const LIKELY_PATH = /crd|definition/i;
const MOST_BY_PATH = 20;

/** The YAML files of a tree that hold a CRD. */
export async function definitionFiles(head: Snapshot): Promise<SourceFile[]> {
  const { tree, entries } = head;
  const all = [...entries.keys()].filter((path) => SUFFIXES.some((it) => path.endsWith(it)));
  const hits = tree.narrow && new Set((await tree.narrow({ words: [KIND], suffixes: SUFFIXES })) ?? all);
  let paths = hits ? all.filter((path) => hits.has(path) || !entries.get(path)?.id) : all;
  if (tree.searchBudget !== undefined) {
    paths = paths.filter((path) => LIKELY_PATH.test(path));
    if (paths.length > Math.min(tree.searchBudget, MOST_BY_PATH)) return [];
  }
  await head.load(paths);
  return paths
    .map((path) => head.get(path))
    .filter((file): file is SourceFile => file instanceof SourceFile && file.text.includes(KIND));
}

/** The CRDs for a kind. Bundles are large, so only a file that has both words is parsed. */
export function definitionsIn(files: readonly SourceFile[], group: string, kind: string): KubeObject[] {
  return files
    .filter(({ text }) => text.includes(group) && text.includes(kind))
    .flatMap(allIn)
    .filter((it) => defines(it, group, kind));
}

const allIn = cached((file: SourceFile): KubeObject[] => {
  const root = readPlainYaml(file, new ParseCache());
  return typeof root === "object" ? root.objects.filter((it) => isKind(it, KIND) && !isTestInput(it)) : [];
});
