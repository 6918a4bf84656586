import { positionOf } from "../source/file.ts";
import type { Cursor } from "../value/cursor.ts";
import { identifyingText } from "../value/cursor.ts";
import { formOf } from "./forms.ts";
import type { KubeObject } from "./object.ts";

/** Equal for two names that are certainly one object. Only `objectKey` makes one. */
export type ObjectKey = string & { readonly __brand: "ObjectKey" };

interface ObjectName {
  /** Left out where all objects are taken to be in one cluster. */
  readonly cluster?: string;
  readonly kind: string | undefined;
  readonly namespace: string | undefined;
  readonly name: string | undefined;
}

export function objectKey({ cluster, kind, namespace, name }: ObjectName): ObjectKey | undefined {
  if (!kind || name === undefined) return undefined;
  return JSON.stringify([cluster, kind, namespace || "default", name]) as ObjectKey;
}

export function keyOfObject(object: KubeObject): ObjectKey | undefined {
  const [namespace, name] = [namespaceOf(object), nameOf(object)].map(identifyingText);
  return objectKey({ kind: object.kind, namespace, name });
}

export function nameOf(object: KubeObject): Cursor {
  return formOf(object).identity(object, "name");
}

export function namespaceOf(object: KubeObject): Cursor {
  return formOf(object).identity(object, "namespace");
}

/** Equal for the instances of one block, through whichever callers. */
export function blockKey({ blocks: [block] }: KubeObject): string {
  return positionOf(block);
}
