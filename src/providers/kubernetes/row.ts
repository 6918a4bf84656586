import { isAtLeast } from "../../terraform/versions.ts";

/** What every table of the provider's behaviour says about a field of its typed resources. */
export interface Row {
  /** The first one names the row. */
  readonly kinds: readonly string[];
  /**
   * Dotted, with `*` for each block of a list. It may start at `pod` or `job`, their spec in any workload, or at
   * `containers`, which is both lists of containers.
   */
  readonly path: string;
  /** Provider versions. */
  readonly since?: string;
  readonly before?: string;
}

/** Their pod template is updated in place. */
export const ROLLING_KINDS: readonly string[] = ["Deployment", "StatefulSet", "DaemonSet", "CronJob"];

/** The name by which a fixture proves the row. */
export function proofOf({ kinds, path }: Row): string {
  return `${kinds[0] ?? "any"} ${path}`;
}

/** Rows that differ only in their path. */
export function rows<Rest>(rest: Rest, ...paths: readonly string[]): (Rest & { readonly path: string })[] {
  return paths.map((path) => ({ ...rest, path }));
}

/** The rows of a table that hold for a kind and a version of the provider. */
export function rowsFor<T extends Row>(
  table: readonly T[],
  { kind = "", providerVersion }: { readonly kind: string | undefined; readonly providerVersion: string },
): T[] {
  return table.filter(
    ({ kinds, since, before }) =>
      kinds.includes(kind) &&
      (!since || isAtLeast(providerVersion, since)) &&
      !(before && isAtLeast(providerVersion, before)),
  );
}
