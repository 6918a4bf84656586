import { cached } from "../cached.ts";
import { groupBy } from "../group-by.ts";
import { schemaOfVersion, shapeOfCustomKind } from "../kubernetes/custom-shape.ts";
import type { Shape } from "../kubernetes/shapes.ts";
import type { KubeObject } from "./object.ts";
import { isDormant, isKind } from "./object.ts";
import type { Root } from "./root.ts";

function keyOf({ body }: KubeObject): string {
  return `${body.get("spec.group").string} ${body.get("spec.names.kind").string}`;
}

export function defines(definition: KubeObject, group: string, kind: string): boolean {
  return keyOf(definition) === `${group} ${kind}`;
}

/** Of an object whose `apiVersion` has a group. */
export function groupOf({ apiVersion = "" }: KubeObject): string {
  return apiVersion.slice(0, Math.max(0, apiVersion.indexOf("/")));
}

const byKind = cached(({ objects }: Root) =>
  groupBy(
    objects.filter((it) => isKind(it, "CustomResourceDefinition") && !isDormant(it)),
    keyOf,
  ),
);

/** The CRDs in a root for the object's kind. */
export function definitionsInRoot(root: Root, object: KubeObject): readonly KubeObject[] {
  return byKind(root).get(`${groupOf(object)} ${object.kind}`) ?? [];
}

/** The kinds that the CRDs in a root define in a group. */
export function kindsInRoot(root: Root, group: string): string[] {
  return [...byKind(root).keys()].flatMap((key) => (key.startsWith(`${group} `) ? key.slice(group.length + 1) : []));
}

const shapesOf = cached((_: KubeObject) => new Map<string, Shape | undefined>());

/** What a CRD allows in the object's version. Undefined if it does not say. */
export function shapeBy(definition: KubeObject, { apiVersion = "" }: KubeObject): Shape | undefined {
  const shapes = shapesOf(definition);
  if (!shapes.has(apiVersion)) {
    const schema = schemaOfVersion(definition.body, apiVersion.split("/")[1] ?? "");
    shapes.set(apiVersion, schema && shapeOfCustomKind(schema));
  }
  return shapes.get(apiVersion);
}
