import { member } from "../terraform/access.ts";
import type { Cursor, Step } from "../value/cursor.ts";
import { identifyingText } from "../value/cursor.ts";
import { scalar, type Unknown, type Value } from "../value/value.ts";
import { clusterOf } from "./clusters.ts";
import type { ObjectKey } from "./identity.ts";
import { nameOf, namespaceOf, objectKey } from "./identity.ts";
import type { Resource } from "./object.ts";
import { perRoot, type Root } from "./root.ts";

/** What a resource says of another object that it acts on. */
export interface Target {
  readonly kind: string | undefined;
  readonly namespace: Cursor;
  readonly name: Cursor;
}

/** Equal for two targets that are certainly one object in one cluster, however each is referred to. */
export function targetKey(root: Root, resource: Resource, { kind, namespace, name }: Target): ObjectKey | undefined {
  const own = name.isAbsent ? reference(resource, "metadata", 0, "name") : resolveLate(root, name);
  return objectKey({ cluster: clusterOf(resource), kind, namespace: resolveLate(root, namespace), name: own });
}

/** Like `identifyingText`, but a reference to another resource's name or namespace is what that will turn out to be. */
export function resolveLate(root: Root, place: Cursor): string | undefined {
  return (place.unknown && readLater(root).get(place.unknown.text)) ?? identifyingText(place);
}

export function ownTarget(resource: Resource): Target {
  return { kind: resource.kind, namespace: namespaceOf(resource), name: nameOf(resource) };
}

/** What references to attributes that are known only after apply will turn out to be. */
const readLater = perRoot((resources) => {
  const known = new Map<string | undefined, string | undefined>();
  for (const resource of resources) {
    const [name, namespace] = [nameOf(resource), namespaceOf(resource)];
    if (resource.form === "manifest") {
      known.set(reference(resource, "object", "metadata", "name"), identifyingText(name));
      known.set(reference(resource, "object", "metadata", "namespace"), identifyingText(namespace));
    } else if (namespace.isAbsent) known.set(reference(resource, "metadata", 0, "namespace"), "default");
  }
  return known;
});

/** The unknown that a reference to this attribute of the resource gives. */
function reference({ arguments: own }: Resource, ...steps: readonly Step[]): string | undefined {
  const whole = own.value as Value;
  const value = steps.reduce<Value>((target, step) => member(target, scalar(step, whole.at), whole.at), whole);
  return value.kind === "unknown" && !value.failed ? value.text : undefined;
}

/** An unknown `count` or `for_each` that could leave out the resource while `other` is there. */
export function conditionBeyond(resource: Resource, other: Resource): Unknown | undefined {
  const shared = conditionsOf(other).map(({ text }) => text);
  return conditionsOf(resource).find(({ text }) => !shared.includes(text));
}

function conditionsOf({ repeatedBy, module }: Resource): Unknown[] {
  return [repeatedBy, ...module.callers.map(({ instance }) => instance.repeatedBy)].filter((it) => it !== undefined);
}

/** The variable on whose default it rests that both resources exist, with these values. */
export function assumedBy(resources: readonly Resource[], places: readonly Cursor[]): string | undefined {
  return [...places, ...resources].find(({ assumed }) => assumed)?.assumed;
}
