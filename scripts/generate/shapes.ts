import type { ShapeTable } from "../../src/kubernetes/shapes.ts";
import type { Server } from "./api-server.ts";
import { definitionOf, fieldsOf, referenceOf } from "./open-api.ts";

/** The way from each kind to the named types in it, quantities among them. */
export function shapeTable(server: Server): ShapeTable {
  const names = new Map<string, string>();
  const types: Record<string, Record<string, string>> = {};

  function add(definition: string): string {
    const known = names.get(definition);
    if (known) return known;
    const short = definition.split(".").at(-1) as string;
    const name = short in types ? definition.split(".").slice(-3).join(".") : short;
    const fields: Record<string, string> = {};
    names.set(definition, name);
    types[name] = fields;
    for (const [field, schema] of fieldsOf(server, definition)) {
      const target = referenceOf(schema);
      // A CRD's schema is large, and nothing in it is rewritten by type.
      if (!target || target.endsWith(".JSONSchemaProps")) continue;
      if (target.endsWith(".Quantity") || server.definitions[target]?.properties)
        fields[field] = add(target) + (schema.$ref ? "" : "*");
    }
    return name;
  }

  const kinds = server.kinds.flatMap(({ apiVersion, kind }) => {
    const definition = definitionOf(server, apiVersion, kind);
    return definition ? [[`${apiVersion} ${kind}`, add(definition)]] : [];
  });
  const filled = Object.entries(types).filter(([, fields]) => Object.keys(fields).length > 0);
  return { kinds: Object.fromEntries(kinds), types: Object.fromEntries(filled) };
}
