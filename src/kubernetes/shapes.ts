import { lazyTable, rowIn } from "../lazy-table.ts";
import { SHAPES } from "./generated/shapes.ts";
import { servedVersion } from "./kinds.ts";
import { DEFAULT_KUBERNETES } from "./release.ts";

export interface ShapeTable {
  /** The type of each `apiVersion kind`. */
  readonly kinds: Readonly<Record<string, string>>;
  /** The fields of each type that have a named type. A final `*` is a list or map of that type. */
  readonly types: Readonly<Record<string, Readonly<Record<string, string>>>>;
}

const table = lazyTable<ShapeTable>(SHAPES);

/** The name of a built-in kind's type in the API reference. Without an `apiVersion`, that of its newest version. */
export function typeOfKind(apiVersion: string | undefined, kind: string | undefined): string | undefined {
  const { kinds } = table();
  if (!kind) return undefined;
  if (!apiVersion) return Object.entries(kinds).findLast(([key]) => key.endsWith(` ${kind}`))?.[1];
  return rowIn(kinds, `${servedVersion(apiVersion, kind, DEFAULT_KUBERNETES)} ${kind}`);
}

export function namedFieldsOf(type: string): [field: string, { type: string; isCollection: boolean }][] {
  return Object.entries(rowIn(table().types, type) ?? {}).map(([field, inner]) => [
    field,
    { type: inner.replace("*", ""), isCollection: inner.endsWith("*") },
  ]);
}
