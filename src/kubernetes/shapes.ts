import { groupBy } from "../group-by.ts";
import { lazyTable, rowIn } from "../lazy-table.ts";
import type { Cursor } from "../value/cursor.ts";
import { SHAPES } from "./generated/shapes.ts";
import { servedVersion } from "./kinds.ts";
import { DEFAULT_KUBERNETES } from "./release.ts";

export interface FieldFacts {
  /** Those of an enum. For a list, of its items. */
  readonly values?: readonly string[] | undefined;
  /** The fields by which server-side apply tells a list's items apart. Empty: the items themselves. */
  readonly keys?: readonly string[] | undefined;
  /** The last release that is known to lack it, and the first that is known to have lost it. */
  readonly lackingUpTo?: string | undefined;
  readonly goneFrom?: string | undefined;
}

export interface ShapeTable {
  /** The type of each `apiVersion kind`. */
  readonly kinds: Readonly<Record<string, string>>;
  /** A field is a type's name or a sort, after `[]` for a list or `{}` for a map. A final `?` allows other sorts. */
  readonly types: Readonly<Record<string, Readonly<Record<string, string | readonly [string, FieldFacts]>>>>;
}

export type ScalarSort =
  "string" | "boolean" | "int32" | "int64" | "number" | "intOrString" | "quantity" | "bytes" | "time";

/** What may stand at a place, by the server's OpenAPI document or by a CRD. */
export interface Shape extends FieldFacts {
  readonly sort: ScalarSort | "any" | "list" | "map" | "object";
  /** That of the API reference, such as `EnvVar`. */
  readonly name?: string | undefined;
  /** Of a list or a map. */
  readonly member?: Shape | undefined;
  readonly fields?: ReadonlyMap<string, Shape> | undefined;
  /** An object that keeps the fields that it does not list. */
  readonly isOpen?: boolean;
  /** A value of another sort is allowed too. */
  readonly isLoose?: boolean;
  /** The part of a CRD that it was read from. */
  readonly schema?: Cursor;
}

export const ANY: Shape = { sort: "any" };

const COLLECTIONS: Readonly<Record<string, Shape["sort"]>> = { "[]": "list", "{}": "map" };

const table = lazyTable<ShapeTable>(SHAPES);
const shapesOfKinds = new Map<string | undefined, Shape>();
const fieldsByType = new Map<string, ReadonlyMap<string, Shape>>();

/** The name of a built-in kind's type in the API reference. Without an `apiVersion`, that of its newest version. */
export function typeOfKind(apiVersion: string | undefined, kind: string | undefined): string | undefined {
  const { kinds } = table();
  if (!kind) return undefined;
  if (!apiVersion) return rowIn(kinds, `${versionsOfKind(kind).at(-1)} ${kind}`);
  return rowIn(kinds, `${servedVersion(apiVersion, kind, DEFAULT_KUBERNETES)} ${kind}`);
}

/** Each kind that the newest release serves. */
export function servedKinds(): { readonly apiVersion: string; readonly kind: string }[] {
  return Object.keys(table().kinds).map((key) => {
    const [apiVersion = "", kind = ""] = key.split(" ");
    return { apiVersion, kind };
  });
}

let versionsByKind: ReadonlyMap<string, readonly { readonly apiVersion: string }[]> | undefined;

/** Oldest first. */
export function versionsOfKind(kind: string): string[] {
  versionsByKind ??= groupBy(servedKinds(), (it) => it.kind);
  return versionsByKind.get(kind)?.map(({ apiVersion }) => apiVersion) ?? [];
}

/** Undefined unless the newest release serves the kind in this very version. */
export function shapeOfKind(apiVersion: string | undefined, kind: string | undefined): Shape | undefined {
  const type = rowIn(table().kinds, `${apiVersion} ${kind}`);
  if (type && !shapesOfKinds.has(type)) shapesOfKinds.set(type, shapeOf(type));
  return shapesOfKinds.get(type);
}

/** One class for all sorts, since a walk reads these for every field of every object. */
class TableShape implements Shape {
  readonly sort: Shape["sort"];
  readonly name: string | undefined;
  readonly member: Shape | undefined;
  readonly isLoose: boolean;
  readonly values: FieldFacts["values"];
  readonly keys: FieldFacts["keys"];
  readonly lackingUpTo: string | undefined;
  readonly goneFrom: string | undefined;
  #fields: ReadonlyMap<string, Shape> | undefined;

  constructor(notation: string, { values, keys, lackingUpTo, goneFrom }: FieldFacts) {
    const word = notation.replace("?", "");
    const collection = rowIn(COLLECTIONS, notation.slice(0, 2));
    this.name = rowIn(table().types, word) && word;
    this.sort = collection ?? (this.name ? "object" : (word as Shape["sort"]));
    this.member = collection && new TableShape(notation.slice(2), { values });
    this.isLoose = !collection && word !== notation;
    this.values = collection ? undefined : values;
    this.keys = keys;
    this.lackingUpTo = lackingUpTo;
    this.goneFrom = goneFrom;
  }

  /** Some types hold themselves. */
  get fields(): ReadonlyMap<string, Shape> | undefined {
    this.#fields ??= this.name ? fieldsOfType(this.name) : undefined;
    return this.#fields;
  }
}

export function shapeOf(notation: string, facts: FieldFacts = {}): Shape {
  return new TableShape(notation, facts);
}

function fieldsOfType(type: string): ReadonlyMap<string, Shape> {
  let fields = fieldsByType.get(type);
  if (!fields) {
    const rows = Object.entries(rowIn(table().types, type) ?? {});
    fields = new Map(rows.map(([name, row]) => [name, typeof row === "string" ? shapeOf(row) : shapeOf(...row)]));
    fieldsByType.set(type, fields);
  }
  return fields;
}

/** The fields of a type that are objects or quantities, or collections of them. A CRD's schema is left out, being large. */
export function namedFieldsOf(type: string): [field: string, { type: string; isCollection: boolean }][] {
  return [...fieldsOfType(type)].flatMap(([field, shape]): ReturnType<typeof namedFieldsOf> => {
    const { sort, name = sort === "quantity" ? "Quantity" : undefined } = shape.member ?? shape;
    return name && name !== "JSONSchemaProps"
      ? [[field, { type: name, isCollection: shape.member !== undefined }]]
      : [];
  });
}
