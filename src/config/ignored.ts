import { picomatch } from "../libraries.cjs";
import type { Settings } from "./settings.ts";

/** Tells whether `ignore` covers a path. A glob that names a folder covers all below it. */
export function ignoredBy({ ignore = [] }: Settings): (path: string) => boolean {
  const globs = ignore.flatMap((glob) => {
    const bare = glob.replace(/^\.?\/|\/$/g, "");
    return [bare, `${bare}/**`].filter(Boolean);
  });
  return globs.length > 0 ? picomatch()(globs, { dot: true }) : (): boolean => false;
}
