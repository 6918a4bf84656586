import { cached } from "../../cached.ts";
import { defines } from "../../objects/definitions.ts";
import type { KubeObject } from "../../objects/object.ts";
import { isKind } from "../../objects/object.ts";
import { isTestInput } from "../../objects/patch-or-sample.ts";
import { readPlainYaml } from "../../objects/plain-yaml.ts";
import { SourceFile } from "../../source/file.ts";
import type { Snapshot } from "../../source/snapshot.ts";
import { ParseCache } from "../../terraform/parse-cache.ts";
import { filesWith } from "./search.ts";

const KIND = "CustomResourceDefinition";
const SUFFIXES = [".yaml", ".yml"];
/** Where a tree is costly to read, only such paths are. */
const LIKELY_PATH = /crd|definition/i;
const MOST_BY_PATH = 20;

/** The YAML files of a tree that hold a CRD. */
export async function definitionFiles(head: Snapshot): Promise<SourceFile[]> {
  const likely = (): string[] => {
    const paths = [...head.entries.keys()].filter(
      (path) => SUFFIXES.some((it) => path.endsWith(it)) && LIKELY_PATH.test(path),
    );
    return paths.length > Math.min(head.tree.searchBudget ?? 0, MOST_BY_PATH) ? [] : paths;
  };
  const paths = (await filesWith(head, [KIND], SUFFIXES)) ?? likely();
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
