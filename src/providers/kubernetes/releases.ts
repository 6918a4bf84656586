import type { Provider } from "../../terraform/requirements.ts";
import { compareVersions } from "../../terraform/versions.ts";

/** The last patch of each minor release of hashicorp/kubernetes, oldest first, up to the newest that the tables cover. */
export const PROVIDER_RELEASES: readonly string[] = `
  1.11.4 1.12.0 1.13.3
  2.0.3 2.1.0 2.2.0 2.3.2 2.4.1 2.5.1 2.6.1 2.7.1 2.8.0 2.9.0 2.10.0 2.11.0 2.12.1 2.13.1 2.14.0 2.15.0 2.16.1 2.17.0
  2.18.1 2.19.0 2.20.0 2.21.1 2.22.0 2.23.0 2.24.0 2.25.2 2.26.0 2.27.0 2.28.1 2.29.0 2.30.0 2.31.0 2.32.0 2.33.0
  2.34.0 2.35.1 2.36.0 2.37.1 2.38.0
  3.0.1 3.1.0 3.2.1
`
  .trim()
  .split(/\s+/);

export const NEWEST_PROVIDER = PROVIDER_RELEASES.at(-1) as string;

/** Whether the version is of a later minor release than the tables cover, and so may have fields that they lack. */
export function isNewerThanTables(version: string): boolean {
  const minorOf = (full: string): string => full.split(".", 2).join(".");
  return compareVersions(minorOf(version), minorOf(NEWEST_PROVIDER)) > 0;
}

export const KUBERNETES_PROVIDER: Provider = {
  name: "kubernetes",
  sources: ["hashicorp/kubernetes", "opentofu/kubernetes"],
  releases: PROVIDER_RELEASES,
};
