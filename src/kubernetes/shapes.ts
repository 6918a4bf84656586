import { cached } from "../cached.ts";
import { SHAPES } from "../provider/generated/shapes.ts";
import { lazyTable, rowIn } from "../provider/lazy-table.ts";
import { DEFAULT_KUBERNETES } from "../provider/releases.ts";
import type { Cursor } from "../value/cursor.ts";
import { servedVersion } from "./kinds.ts";
import type { KubeObject } from "./object.ts";

export interface ShapeTable {
  /** The type of each `apiVersion kind`. */
  readonly kinds: Readonly<Record<string, string>>;
  /** The fields of each type that have a named type. A final `*` is a list or map of that type. */
  readonly types: Readonly<Record<string, Readonly<Record<string, string>>>>;
}

/** A place with the name that Kubernetes' API reference has for its type, such as `EnvVar` or `Quantity`. */
export interface Part {
  readonly type: string;
  readonly place: Cursor;
}

const table = lazyTable<ShapeTable>(SHAPES);

/** The typed parts of a `kubernetes_manifest` of a built-in kind. An unknown list or map stands for its members. */
export const partsOf = cached(({ form, apiVersion, kind, body }: KubeObject): readonly Part[] => {
  if (form !== "manifest" || !apiVersion || !kind) return [];
  const parts: Part[] = [];
  const type = rowIn(table().kinds, `${servedVersion(apiVersion, kind, DEFAULT_KUBERNETES)} ${kind}`);
  if (type) collect(body, type, parts);
  return parts;
});

function collect(place: Cursor, type: string, parts: Part[]): void {
  if (place.isAbsent) return;
  parts.push({ type, place });
  const fields = rowIn(table().types, type);
  for (const name of (fields && place.map?.fields.keys()) ?? []) {
    const inner = rowIn(fields, name);
    if (!inner) continue;
    const members = inner.endsWith("*") ? place.field(name).select("*") : [place.field(name)];
    for (const member of members) collect(member, inner.replace("*", ""), parts);
  }
}
