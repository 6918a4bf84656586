import { readFileSync } from "node:fs";
import { join } from "node:path";
import { legacyHookDecode } from "@exodus/bytes/encoding-lite.js";
import { InputError } from "../errors.ts";
import { planCleanup } from "../migrate/cleanup.ts";
import { planMigration } from "../migrate/migrate.ts";
import type { FileChange } from "../migrate/result.ts";
import type { State } from "../migrate/state.ts";
import { parseState } from "../migrate/state.ts";
import { renderFileChange } from "../output/file-diff.ts";
import { renderCleanup, renderMigration } from "../output/migration.ts";
import { causeOf } from "../source/disk.ts";
import { chooseConfig } from "./choose-config.ts";
import { pathFrom, realDirectory } from "./paths.ts";
import { openTarget } from "./target.ts";
import { withProgress } from "./terminal.ts";
import { writeAll } from "./write-all.ts";

export interface MigrateOptions {
  readonly dryRun?: boolean;
  readonly state?: string;
  readonly cleanup?: boolean;
}

/** Migrates or cleans up, prints what was done, and returns the exit status. */
export async function migrate(
  directory: string,
  { dryRun = false, cleanup, state: stateFile }: MigrateOptions,
): Promise<0 | 1> {
  const state = stateFile === undefined ? undefined : readState(stateFile);
  const { root = "", paths, ...trees } = await openTarget([realDirectory(directory)], {});
  const target = { ...trees, within: paths?.folders[0] ?? "" };
  const shown = (path: string): string => pathFrom(process.cwd(), join(root, path)) || ".";
  const finish = (changes: readonly FileChange[], report: string): void => {
    if (!dryRun) writeAll(changes, root, shown);
    const diff = dryRun ? changes.map((it) => renderFileChange(it, shown(it.path))).join("") : "";
    process.stdout.write(`${diff}${diff && "\n"}${report}`);
  };
  if (cleanup) {
    const result = await planCleanup({ ...target, state });
    finish(result.changes, renderCleanup(result, dryRun));
    return 0;
  }
  const settings = await chooseConfig(target, undefined);
  const result = await withProgress((onProgress) => planMigration({ ...target, settings, state, onProgress }));
  finish(result.changes, renderMigration(result, dryRun, shown));
  return result.left.length + result.unread.length > 0 ? 1 : 0;
}

function readState(file: string): State {
  let bytes: Uint8Array;
  try {
    bytes = readFileSync(file);
  } catch (error) {
    throw new InputError(`cannot read --state ${file}: ${causeOf(error)}`);
  }
  return parseState(legacyHookDecode(bytes), file);
}
