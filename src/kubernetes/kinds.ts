import { lazyTable, rowIn } from "../lazy-table.ts";
import { isAtLeast } from "../terraform/versions.ts";
import { KINDS } from "./generated/kinds.ts";

export interface KindRow {
  readonly namespaced: boolean;
  /** The first release that does not serve it. */
  readonly removed?: string | undefined;
  /** The `apiVersion` that took over, which may have been removed in its turn. */
  readonly successor?: string | undefined;
}

/** By `apiVersion`, then by kind. */
export type KindTable = Readonly<Record<string, Readonly<Record<string, KindRow>>>>;

const table = lazyTable<KindTable>(KINDS);

/** Undefined unless Kubernetes itself serves the kind in this version, or once did. */
export function builtInKind(apiVersion: string | undefined, kind: string | undefined): KindRow | undefined {
  return rowIn(rowIn(table(), apiVersion), kind);
}

/** The version itself while the release serves it, or else what took over. Undefined if nothing did. */
export function servedVersion(apiVersion: string, kind: string, release: string): string | undefined {
  const { removed, successor } = builtInKind(apiVersion, kind) ?? {};
  if (!removed || !isAtLeast(release, removed)) return apiVersion;
  return successor && servedVersion(successor, kind, release);
}
