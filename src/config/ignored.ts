import { picomatch } from "../libraries.cjs";
import type { Settings } from "./settings.ts";

/** `!(a|b)` is a pattern of its own, which matches every other name. */
const TAKES_BACK = /^!(?!\()/;

/**
 * Tells whether `ignore` covers a path. A glob that names a folder covers all below it, one that starts with `!` takes
 * paths back, and the last glob that matches decides.
 */
export function ignoredBy({ ignore = [] }: Settings): (path: string) => boolean {
  const rules = ignore.map((glob) => ({
    ignores: !TAKES_BACK.test(glob),
    matches: matcherOf(glob.replace(TAKES_BACK, "")),
  }));
  return (path) => rules.findLast(({ matches }) => matches(path))?.ignores ?? false;
}

function matcherOf(glob: string): (path: string) => boolean {
  const bare = glob.replace(/^\.?\/|\/$/g, "");
  return picomatch()([bare, `${bare}/**`].filter(Boolean), { dot: true, nonegate: true });
}
