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
  /** By name. A root module that none of them covers gets the environments that its var files make. */
  readonly environments?: Readonly<Record<string, EnvironmentSettings>>;
  /** Review only the environment of this name. */
  readonly environment?: string;
  /** Var files for every root module, from the tree's root. The later one wins, and no others are looked for. */
  readonly varFiles?: readonly string[];
  /** Values as `-var` takes them, which win over all files. */
  readonly variables?: Readonly<Record<string, string>>;
}

export interface EnvironmentSettings extends Pick<Settings, "variables" | "kubernetesVersion"> {
  /** Globs of root modules and Terragrunt units. By default, all. */
  readonly roots?: readonly string[];
  /** From the tree's root, where `{root}` is the root module's folder. The later one wins. */
  readonly varFiles?: readonly string[];
  readonly workspace?: string;
}
