import { existsSync, realpathSync, statSync } from "node:fs";
import { basename, dirname, join, relative, resolve, sep } from "node:path";
import { InputError } from "../errors.ts";

/** A path from the command line. */
export interface Named {
  readonly typed: string;
  /** Absolute, and through no symbolic link to a folder. */
  readonly real: string;
  /** Undefined when it is not on the disk. */
  readonly kind: "file" | "folder" | undefined;
  /** The nearest folder on the disk that is it or holds it. */
  readonly folder: string;
}

export function namedPath(typed: string): Named {
  const absolute = resolve(typed);
  let onDisk = absolute;
  while (!existsSync(onDisk)) onDisk = dirname(onDisk);
  const isFolder = statSync(onDisk).isDirectory();
  const folder = realpathSync.native(isFolder ? onDisk : dirname(onDisk));
  const real = join(folder, isFolder ? "" : basename(onDisk), relative(onDisk, absolute));
  return { typed, real, folder, kind: onDisk !== absolute ? undefined : isFolder ? "folder" : "file" };
}

export function assertOnDisk({ typed, kind }: Named): void {
  if (!kind) throw new InputError(`${typed}: no such file or directory`);
}

export function realDirectory(typed: string): string {
  const named = namedPath(typed);
  assertOnDisk(named);
  if (named.kind === "file") throw new InputError(`${typed}: not a directory; name the folder that holds it`);
  return named.real;
}

/** Outside git, the top of the tree. What loads a file may lie above it, so for files that is the working directory. */
export function topOf(named: readonly Named[]): string {
  const here = realpathSync.native(".");
  const holdsAll = (top: string): boolean => named.every(({ real }) => isInside(top, real));
  if (named.some(({ kind }) => kind === "file") && holdsAll(here)) return here;
  let top = named[0]?.folder ?? here;
  while (!holdsAll(top) && top !== dirname(top)) top = dirname(top);
  return top;
}

export function isInside(directory: string, path: string): boolean {
  return !/^\.\.(\/|$)/.test(pathFrom(directory, path));
}

/** With `/` separators on every system. */
export function pathFrom(directory: string, path: string): string {
  return relative(directory, path).replaceAll(sep, "/");
}
