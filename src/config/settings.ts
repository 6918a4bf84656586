import type { Severity } from "../report.ts";

/** What a review can be told. Everything has a default. */
export interface Settings {
  /** A severity, or `off`, by rule id. */
  readonly rules?: Readonly<Record<string, Severity | "off">>;
  /** Globs of paths to leave out, from the tree's root. */
  readonly ignore?: readonly string[];
  /** `X.Y` */
  readonly kubernetesVersion?: string;
  /** `X.Y.Z`; overrides lock files and constraints. */
  readonly providerVersion?: string;
}
