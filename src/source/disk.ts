import { lstatSync, readFileSync, readlinkSync } from "node:fs";
import { getSystemErrorMap } from "node:util";
import { messageOf } from "../errors.ts";
import { LIMITS } from "../limits.ts";

/** Folders that tools fill with other people's code. */
export const TOOL_DIRECTORIES: readonly string[] = [".git", ".terraform", ".terragrunt-cache", "node_modules"];

/** A file's bytes, or a symlink's target path. Synchronous, which is several times faster for many small files. */
export function readFromDisk(path: string): Uint8Array | Error {
  try {
    const stats = lstatSync(path);
    if (stats.isSymbolicLink()) return readlinkSync(path, "buffer");
    return stats.size > LIMITS.fileBytes ? tooLarge() : readFileSync(path);
  } catch (error) {
    return new Error(causeOf(error));
  }
}

export function tooLarge(): Error {
  return new Error(`larger than ${LIMITS.fileBytes / 1e6} MB`);
}

/** "permission denied", without the code, call and absolute path that Node puts around it. */
export function causeOf(error: unknown): string {
  return getSystemErrorMap().get((error as NodeJS.ErrnoException).errno ?? 0)?.[1] ?? messageOf(error);
}
