import { builtInKind } from "../../kubernetes/kinds.ts";
import { definitionsInRoot, groupOf } from "../../objects/definitions.ts";
import type { KubeObject } from "../../objects/object.ts";
import type { Context } from "./check.ts";

/** Kinds of files that tools read, and that no CRD defines. */
const TOOLS_OWN = /(^|\.)(config\.k8s\.io|kubeadm\.k8s\.io|kind\.x-k8s\.io|backstage\.io|eksctl\.io)$/;

export function isCustom(object: KubeObject): boolean {
  const group = groupOf(object);
  return (
    group.includes(".") &&
    !TOOLS_OWN.test(group) &&
    object.kind !== undefined &&
    !builtInKind(object.apiVersion, object.kind)
  );
}

/** The CRDs for a custom resource: those of its own root, or else those anywhere in the repository. */
export function definitionsFor(object: KubeObject, { root, surroundings }: Context): readonly KubeObject[] {
  const own = definitionsInRoot(root, object);
  return own.length > 0 ? own : surroundings.definitions(groupOf(object), object.kind ?? "");
}
