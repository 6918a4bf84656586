import type { Settings } from "./settings.ts";

export const DEFAULT_CONFIG_PATH = ".github/kubesnag.yml";

/** Where the configuration is looked for. The first that exists is read. */
export const CONFIG_PATHS: readonly string[] = [DEFAULT_CONFIG_PATH, ".github/kubesnag.yaml"];

export const FAIL_ON = ["error", "warning", "never"] as const;
export type FailOn = (typeof FAIL_ON)[number];

/** The settings of a review, and what to do with its result. */
export interface Config extends Settings {
  readonly failOn?: FailOn;
  readonly resolveThreads?: boolean;
}

/** Also as `kubectl version` prints it; the patch number does not matter. */
export const KUBERNETES_VERSION = /^v?(1\.\d+)(?:\.\d+)?$/;
export const PROVIDER_VERSION = /^v?(\d+\.\d+\.\d+)$/;

/** What each setting takes, worded to follow "must be". */
export const EXPECTED = {
  "fail-on": "error, warning or never",
  "kubernetes-version": "a version such as 1.34",
  "provider-version": "a full version such as 2.38.0",
} as const;
