import { groupBy } from "../group-by.ts";
import type { Cursor } from "../value/cursor.ts";
import { identifyingText } from "../value/cursor.ts";
import type { Resource } from "./object.ts";
import type { Root } from "./root.ts";
import { perRoot } from "./root.ts";
import { ownTarget, targetKey } from "./targets.ts";

/** The resources that write part of an object, with the object's kind where the type decides it. */
const PARTIAL_WRITERS = new Map([
  ["kubernetes_annotations", undefined],
  ["kubernetes_config_map_v1_data", "ConfigMap"],
  ["kubernetes_env", undefined],
  ["kubernetes_labels", undefined],
  ["kubernetes_node_taint", "Node"],
  ["kubernetes_secret_v1_data", "Secret"],
]);

export function isPartialWriter({ type }: Resource): boolean {
  return PARTIAL_WRITERS.has(type);
}

export function writtenKind(resource: Resource): string | undefined {
  if (resource.form === "manifest") return resource.kind;
  return PARTIAL_WRITERS.get(resource.type) ?? resource.body.field("kind").string;
}

export function managerOf(resource: Resource): Cursor {
  return resource.arguments.get(resource.form === "manifest" ? "field_manager.name" : "field_manager");
}

function writerKey(root: Root, resource: Resource): string | undefined {
  if (resource.form !== "manifest" && !isPartialWriter(resource)) return undefined;
  const target = targetKey(root, resource, { ...ownTarget(resource), kind: writtenKind(resource) });
  const apiVersion = resource.apiVersion ?? resource.body.field("api_version").string ?? "v1";
  const manager = identifyingText(managerOf(resource)) ?? "Terraform";
  return target && JSON.stringify([apiVersion.replace(/\/?v\d\w*$/, ""), target, manager]);
}

/** For each resource, all that apply the same object server-side under the same field manager, itself included. */
export const sharedManagers = perRoot((resources, root): ReadonlyMap<Resource, readonly Resource[]> => {
  if (!resources.some(isPartialWriter)) return new Map();
  const groups = [...groupBy(resources, (it) => writerKey(root, it)).values()].filter((it) => it.length > 1);
  return new Map(groups.flatMap((group) => group.map((resource) => [resource, group])));
});

/** Whether two resources, each in its root, write one object under one manager. */
export function writesAlike([rootA, a]: readonly [Root, Resource], [rootB, b]: readonly [Root, Resource]): boolean {
  return writerKey(rootA, a) === writerKey(rootB, b);
}
