import { cached } from "../../cached.ts";
import { Dependencies } from "../../terraform/dependencies.ts";
import type { KubeObject, Resource } from "../object.ts";
import type { Root } from "../root.ts";

const graphOf = cached(({ modules: [top] }: Root) => top && new Dependencies(top));
const dependentsIn = cached((_: Root) => new Map<string, ReadonlyMap<string, string>>());
const eagerIn = cached((root: Root) => graphOf(root)?.createdBeforeDestroy());

/** The blocks that Terraform creates only after one of these resources, by their addresses. */
export function dependentsOf(root: Root, resources: readonly KubeObject[]): ReadonlyMap<string, string> {
  const nodes = [...new Set(resources.map(({ blockAddress }) => blockAddress))];
  const [known, key] = [dependentsIn(root), nodes.join()];
  if (!known.has(key)) known.set(key, graphOf(root)?.dependentsOf(nodes) ?? new Map());
  return known.get(key) as ReadonlyMap<string, string>;
}

/** Whether a path of references or `depends_on` leads from the object to the other. */
export function dependsOn(root: Root, object: KubeObject, other: KubeObject): boolean {
  return dependentsOf(root, [other]).has(object.blockAddress);
}

/** Whether any resource, output or module call reads the object. */
export function isReadByAnother(root: Root, object: KubeObject): boolean {
  return [...dependentsOf(root, [object]).keys()].some((node) => !node.endsWith("(end)"));
}

/** The address of the resource whose `create_before_destroy` holds for this one: its own, or that of a dependent. */
export function createdBeforeDestroyBy(root: Root, { blockAddress }: Resource): string | undefined {
  return eagerIn(root)?.get(blockAddress);
}
