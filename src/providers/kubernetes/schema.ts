import { cachedByText } from "../../cached.ts";
import { lazyTable, rowIn } from "../../lazy-table.ts";
import { compareVersions } from "../../terraform/versions.ts";
import { SCHEMA } from "./generated/schema.ts";
import { isNewerThanTables } from "./releases.ts";

/** The number of its block, or 0 for an argument; then its first and last build, where they are not its parent's. */
export type FieldRow = number | readonly [block: number, first: string, last?: string];

/** The letters that stand for what a schema shows about a field. */
export const MARKS = { computed: "c", set: "s", single: "1", required: "r" } as const;

/** A field's marks in its first build, then each build that changed them. */
export type MarksRow = string | readonly [first: string, ...changes: (readonly [since: string, marks: string])[]];

export type BlockRow = readonly [
  fields: Readonly<Record<string, FieldRow>>,
  /** The provider's name for each field of Kubernetes that it spells otherwise. Empty if it has none. */
  spellings?: Readonly<Record<string, string>>,
  marks?: Readonly<Record<string, MarksRow>>,
];

export interface SchemaTable {
  readonly builds: readonly string[];
  readonly types: Readonly<Record<string, FieldRow>>;
  /** Numbered from 1. */
  readonly blocks: readonly BlockRow[];
}

/** A resource type, block or argument, as one build of the provider sees it. */
export interface SchemaField {
  readonly name: string;
  /** Undefined for an argument. */
  readonly block: BlockRow | undefined;
  /** The later build that adds it. */
  readonly addedIn: string | undefined;
  readonly isRemoved: boolean;
  /** An argument that is optional and computed, so that leaving it out keeps the live value. */
  readonly isComputed: boolean;
  /** The order of its items or blocks does not matter. */
  readonly isSet: boolean;
  /** A block that may occur only once. */
  readonly isSingle: boolean;
  /** `terraform validate` fails without it. */
  readonly isRequired: boolean;
}

const table = lazyTable<SchemaTable>(SCHEMA);

/** Equal for `hostIPC` and `host_ipc`. */
export const folded: (name: string) => string = cachedByText((name) => name.replaceAll("_", "").toLowerCase());

/**
 * The build that stands for a version: the next one, where it has none. A known release after the last build has that
 * build's schema, as 3.2 has that of 3.1.0. Undefined outside the table.
 */
export const buildFor: (version: string) => string | undefined = cachedByText((version) => {
  const { builds } = table();
  if (builds.includes(version)) return version;
  const index = builds.findIndex((build) => compareVersions(build, version) >= 0);
  if (index < 0) return isNewerThanTables(version) ? undefined : builds.at(-1);
  return index > 0 ? builds[index] : undefined;
});

/** Like `buildFor`, but the oldest or newest build stands for a version outside the table. */
export function nearestBuild(version: string): string {
  return buildFor(version) ?? (table().builds.at(isNewerThanTables(version) ? -1 : 0) as string);
}

export function schemaOfType(type: string, build: string): SchemaField | undefined {
  return fieldOf([table().types], type, build);
}

export function fieldOf([fields, , marksByName]: BlockRow, name: string, build: string): SchemaField | undefined {
  const row = rowIn(fields, name);
  if (row === undefined) return undefined;
  const [block, first, last] = typeof row === "number" ? [row] : row;
  const marks = marksIn(rowIn(marksByName, name) ?? "", build);
  return {
    name,
    block: table().blocks[block - 1],
    addedIn: first && compareVersions(build, first) < 0 ? first : undefined,
    isRemoved: last !== undefined && compareVersions(build, last) > 0,
    isComputed: marks.includes(MARKS.computed),
    isSet: marks.includes(MARKS.set),
    isSingle: marks.includes(MARKS.single),
    isRequired: marks.includes(MARKS.required),
  };
}

/** The field that names lead to from a resource type. Undefined past an argument, such as for a key of a map. */
export function fieldAt(type: string, names: readonly string[], build: string): SchemaField | undefined {
  return names.reduce((field, name) => field?.block && fieldOf(field.block, name, build), schemaOfType(type, build));
}

function marksIn(row: MarksRow, build: string): string {
  if (typeof row === "string") return row;
  const [first, ...changes] = row;
  return changes.findLast(([since]) => compareVersions(build, since) >= 0)?.[1] ?? first;
}
