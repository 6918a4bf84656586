import { lstatSync, readFileSync, rmSync } from "node:fs";
import { join } from "node:path";
import writeFileAtomic from "write-file-atomic";
import { InputError } from "../errors.ts";
import { MARK } from "../migrate/marked-blocks.ts";
import type { FileChange } from "../migrate/result.ts";
import { causeOf } from "../source/disk.ts";

const SIGNALS = ["SIGHUP", "SIGINT", "SIGTERM"] as const;

/** Makes all of the changes below `root`, or none. */
export function writeAll(changes: readonly FileChange[], root: string, shown: (path: string) => string): void {
  const put = (path: string, text: string | undefined): void =>
    text === undefined ? rmSync(join(root, path), { force: true }) : writeFileAtomic.sync(join(root, path), text);
  // With the blocks in place first, a crash in between leaves a tree that cannot be planned, and not one that destroys.
  const addsBlocks = ({ after }: FileChange): number => Number(after?.includes(MARK) ?? false);
  const done: FileChange[] = [];
  const hold = (): void => {};
  for (const signal of SIGNALS) process.on(signal, hold);
  try {
    for (const change of changes.toSorted((a, b) => addsBlocks(b) - addsBlocks(a))) {
      try {
        assertAsRead(join(root, change.path), change.before?.text);
        put(change.path, change.after);
        done.push(change);
      } catch (error) {
        for (const { path, before } of done.reverse()) put(path, before?.text);
        throw new InputError(`cannot write ${shown(change.path)}: ${causeOf(error)}; no file was changed`);
      }
    }
  } finally {
    for (const signal of SIGNALS) process.off(signal, hold);
  }
}

function assertAsRead(path: string, text: string | undefined): void {
  if (text === undefined) {
    if (lstatSync(path, { throwIfNoEntry: false }))
      throw new Error("it exists already, and git ignores it or it is no file");
  } else if (readFileSync(path, "utf8") !== text) throw new Error("it has changed since it was read");
}
