import { isAtLeast } from "../terraform/versions.ts";

/** The newest Kubernetes release that the rules have been run on. */
export const DEFAULT_KUBERNETES = "1.34";

/** Whether a release may have fields and values that the tables lack. */
export function isBeyondTables(release: string): boolean {
  return !isAtLeast(DEFAULT_KUBERNETES, release);
}
