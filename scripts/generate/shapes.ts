import type { FieldFacts, ShapeTable } from "../../src/kubernetes/shapes.ts";
import type { Definition, Server } from "./api-server.ts";
import { definitionOf } from "./open-api.ts";

/** Definitions without fields, by the last part of their name. Any other of those takes any value. */
const SPECIAL: Readonly<Record<string, string>> = {
  IntOrString: "intOrString",
  MicroTime: "time",
  Quantity: "quantity",
  Time: "time",
};

/** Every field of every kind that the newest server has. From servers by release, oldest first. */
export function shapeTable(servers: ReadonlyMap<string, Server>): ShapeTable {
  const newest = [...servers.values()].at(-1) as Server;
  const names = new Map<string, string>();
  const types: Record<string, ShapeTable["types"][string]> = {};

  function notationOf(schema: Definition): string {
    if (schema.items) return `[]${notationOf(schema.items)}`;
    if (schema.additionalProperties) return `{}${notationOf(schema.additionalProperties)}`;
    if (schema.$ref) return named(schema.$ref.replace("#/definitions/", ""));
    if (schema.type === "integer") return schema.format ?? "int64";
    return schema.format === "byte" ? "bytes" : (schema.type?.replace("object", "any") ?? "any");
  }

  function named(definition: string): string {
    const short = definition.split(".").at(-1) as string;
    // These hold a schema, or else a list or a boolean.
    if (/^JSONSchemaPropsOr(Array|Bool)$/.test(short)) return `${named(definition.replace(/Or(Array|Bool)$/, ""))}?`;
    if (!newest.definitions[definition]?.properties) return SPECIAL[short] ?? "any";
    if (!names.has(definition)) {
      const name = short in types ? definition.split(".").slice(-3).join(".") : short;
      names.set(definition, name);
      types[name] = {};
      types[name] = fieldsOver(definition);
    }
    return names.get(definition) as string;
  }

  function fieldsOver(definition: string): ShapeTable["types"][string] {
    const history = [...servers].flatMap(([release, { definitions }]) => {
      const properties = definitions[definition]?.properties;
      return properties ? [{ release, properties }] : [];
    });
    const isKind = newest.definitions[definition]?.["x-kubernetes-group-version-kind"] !== undefined;
    const all: Record<string, Definition> = Object.assign({}, ...history.map(({ properties }) => properties));
    const rows = Object.entries(all).map(([field, schema]) => {
      const first = history.findIndex(({ properties }) => field in properties);
      const last = history.findLastIndex(({ properties }) => field in properties);
      const facts: FieldFacts = {
        values: (schema.items ?? schema).enum?.filter(Boolean),
        keys: schema["x-kubernetes-list-type"] === "set" ? [] : schema["x-kubernetes-list-map-keys"],
        lackingUpTo: history[first - 1]?.release,
        goneFrom: history[last + 1]?.release,
      };
      // The server writes an object's status, and takes no notice of one that is sent.
      const notation = isKind && field === "status" ? "any" : notationOf(schema);
      return [field, Object.values(facts).some(Boolean) ? [notation, facts] : notation];
    });
    return Object.fromEntries(rows);
  }

  const kinds = newest.kinds.flatMap(({ apiVersion, kind }) => {
    const definition = definitionOf(newest, apiVersion, kind);
    return definition ? [[`${apiVersion} ${kind}`, named(definition)]] : [];
  });
  return { kinds: Object.fromEntries(kinds), types };
}
