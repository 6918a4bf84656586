import { posix } from "node:path";
import { Obstacle } from "../../edit/intent.ts";
import type { Root } from "../../objects/root.ts";
import { SourceFile } from "../../source/file.ts";
import { directoryOf } from "../../source/snapshot.ts";
import { isConfigurationFile } from "../../terraform/files.ts";
import { code } from "../../text/markdown.ts";
import type { Review } from "../review.ts";
import { mentions } from "./mentions.ts";

const TERRAFORM = [".tf", ".tofu", ".tf.json", ".hcl"];
const OTHER_TOOLS = [".sh", ".py", ".yaml", ".yml", "Makefile"];

/** Whether a data file that a fix edits is named outside the root modules in which the trap was seen. */
export async function distantObstacle(
  { head }: Review,
  path: string,
  role: "document" | "settings",
  roots: readonly Root[],
): Promise<Obstacle | undefined> {
  // Other tools mostly apply a whole object as it is, and then need the same fix.
  const suffixes = role === "settings" ? [...TERRAFORM, ...OTHER_TOOLS] : TERRAFORM;
  const followed = new Set(roots.flatMap(({ run }) => [...(run?.modules.keys() ?? [])]));
  const narrowed = await head.tree.narrow?.({ words: [posix.basename(path)], suffixes });
  const holders = narrowed && new Set(narrowed);
  const candidates = [...head.entries.values()]
    .filter((it) => it.path !== path && suffixes.some((suffix) => it.path.endsWith(suffix)))
    .filter((it) => !(isConfigurationFile(it.path) && followed.has(directoryOf(it.path))))
    .filter((it) => !holders || !it.id || holders.has(it.path))
    .map((it) => it.path);
  if (candidates.length > (head.tree.searchBudget ?? Infinity))
    return role === "settings"
      ? new Obstacle(`there are too many files to search for other readers of ${code(path)}`)
      : undefined;
  await head.load(candidates);
  const reader = candidates.find((candidate) => {
    const file = head.get(candidate);
    return file instanceof SourceFile && mentions(file.text, path, [directoryOf(candidate)], head);
  });
  return reader ? new Obstacle(`${code(reader)} reads ${code(path)} too`) : undefined;
}
