import { withOverrides } from "./config/overrides.ts";
import { published } from "./output/json.ts";
import type { Report } from "./report.ts";
import { analyse } from "./review/analyse.ts";
import type { ReviewRequest } from "./review/request.ts";

export type { EnvironmentSettings, Settings } from "./config/settings.ts";
export type { Affected, Edit, Finding, Fix, Report, Severity, Skipped } from "./report.ts";
export type { ReviewRequest } from "./review/request.ts";
export { directoryTree } from "./source/directory-tree.ts";
export { gitTree } from "./source/git-tree.ts";
export { memoryTree } from "./source/memory-tree.ts";
export type { Tree, TreeEntry } from "./source/tree.ts";

/** What `head` introduces since `base`; without a base, everything in `head`. It reads no configuration file. */
export async function review({ settings = {}, ...request }: ReviewRequest): Promise<Report> {
  // Versions are checked and normalised as they are on the command line.
  return published(await analyse({ ...request, settings: withOverrides(settings, settings) }));
}
