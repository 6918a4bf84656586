import { rowIn } from "../lazy-table.ts";
import type { Cursor } from "../value/cursor.ts";
import { ANY, type Shape, shapeOf } from "./shapes.ts";

const SORTS: Readonly<Record<string, Shape["sort"]>> = {
  boolean: "boolean",
  integer: "int64",
  number: "number",
  string: "string",
};

function envelope(): [string, Shape][] {
  return [
    ["apiVersion", ANY],
    ["kind", ANY],
    ["metadata", shapeOf("ObjectMeta")],
  ];
}

/** Of a custom resource whose CRD is not at hand. */
export function shapeOfAnyKind(): Shape {
  return { sort: "object", fields: new Map(envelope()), isOpen: true };
}

/** The schema that a CRD's body gives one version, if it is known. */
export function schemaOfVersion(definition: Cursor, version: string): Cursor | undefined {
  const own = definition.select("spec.versions.*").find((it) => it.field("name").string === version);
  const schema = own?.get("schema.openAPIV3Schema");
  return schema?.map && definition.get("spec.preserveUnknownFields").boolean !== true ? schema : undefined;
}

export function shapeOfCustomKind(schema: Cursor): Shape {
  const { fields, isOpen = true } = shapeOfSchema(schema);
  return { sort: "object", schema, isOpen, fields: new Map([...(fields ?? []), ...envelope(), ["status", ANY]]) };
}

function shapeOfSchema(schema: Cursor): Shape {
  const flag = (name: string): boolean =>
    !schema.field(`x-kubernetes-${name}`).isAbsent && schema.field(`x-kubernetes-${name}`).boolean !== false;
  const [type = "", properties, more] = [
    schema.field("type").string,
    schema.field("properties"),
    schema.field("additionalProperties"),
  ];
  if (flag("int-or-string")) return { sort: "intOrString", schema };
  if (type === "array") return { sort: "list", member: shapeOfSchema(schema.field("items")), schema };
  if (type !== "object") return { sort: rowIn(SORTS, type) ?? "any", schema };
  if (more.map) return { sort: "map", member: shapeOfSchema(more), schema };
  const isUnsure = !more.isAbsent || properties.unknown !== undefined || properties.map?.rest !== undefined;
  let fields: Map<string, Shape> | undefined;
  return {
    sort: "object",
    schema,
    isOpen: isUnsure || flag("preserve-unknown-fields") || flag("embedded-resource"),
    // A CRD can be huge, and an object uses little of it.
    get fields(): ReadonlyMap<string, Shape> {
      fields ??= new Map(properties.fields().map((it) => [String(it.step), shapeOfSchema(it)]));
      return fields;
    },
  };
}
