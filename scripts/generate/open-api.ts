import type { Definition, Server } from "./api-server.ts";

/** The rest of an object's metadata is the server's to write, or is refused where the provider lacks it. */
const WRITABLE_METADATA = ["annotations", "finalizers", "generateName", "labels", "ownerReferences"];

/** The name of the definition of an object. */
export function definitionOf({ definitions }: Server, apiVersion: string, kind: string): string | undefined {
  return Object.keys(definitions).find((name) =>
    definitions[name]?.["x-kubernetes-group-version-kind"]?.some(
      (it) => it.kind === kind && [it.group, it.version].filter(Boolean).join("/") === apiVersion,
    ),
  );
}

/** The definition that a field refers to, itself or through its items or values. */
export function referenceOf(field: Definition | undefined): string | undefined {
  return (field?.items ?? field?.additionalProperties ?? field)?.$ref?.replace("#/definitions/", "");
}

/** The fields that somebody would write. */
export function fieldsOf({ definitions }: Server, name: string | undefined): Map<string, Definition> {
  const definition = definitions[name ?? ""];
  const implied = definition?.["x-kubernetes-group-version-kind"] ? ["apiVersion", "kind", "status"] : [];
  const isWritable = (field: string): boolean =>
    name?.endsWith(".ObjectMeta") ? WRITABLE_METADATA.includes(field) : !implied.includes(field);
  return new Map(Object.entries(definition?.properties ?? {}).filter(([field]) => isWritable(field)));
}
