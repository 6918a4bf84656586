import { CHART_FILE } from "../../providers/helm/chart.ts";
import { SourceFile } from "../../source/file.ts";
import type { Snapshot } from "../../source/snapshot.ts";
import { ancestorsOf } from "../../source/snapshot.ts";
import type { TreeEntry } from "../../source/tree.ts";
import { isDataFile, isTerraformText } from "../../terraform/files.ts";

/** A chart's templates can read any file of it. */
export function isInChart(path: string, { entries }: Snapshot): boolean {
  return ancestorsOf(path).some((it) => it !== "" && entries.has(`${it}/${CHART_FILE}`));
}

/** The files that can matter and that differ between the sides. In an audit, all that can matter. */
export async function touchedPaths(base: Snapshot | undefined, head: Snapshot): Promise<Set<string>> {
  const mayMatter = (path: string): boolean =>
    isTerraformText(path) || isDataFile(path) || (base !== undefined && isInChart(path, head));
  const touched = new Set<string>();
  const undecided: string[] = [];
  for (const [path, entry] of head.entries) {
    const old = base?.entries.get(path);
    if ((entry.id && entry.id === old?.id) || !mayMatter(path)) continue;
    if (old && mayBeEqual(old, entry)) undecided.push(path);
    else touched.add(path);
  }
  if (!base) return touched;
  for (const path of base.entries.keys()) if (!head.entries.has(path) && mayMatter(path)) touched.add(path);

  await Promise.all([base.load(undecided), head.load(undecided)]);
  for (const path of undecided) {
    const [before, after] = [base.get(path), head.get(path)];
    if (!(before instanceof SourceFile && after instanceof SourceFile && before.text === after.text)) touched.add(path);
  }
  return touched;
}

function mayBeEqual(a: TreeEntry, b: TreeEntry): boolean {
  return !(a.id && b.id) && (a.size === undefined || b.size === undefined || a.size === b.size);
}
