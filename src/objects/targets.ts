import type { Expression } from "../syntax/hcl/ast.ts";
import { constantOf, constantStringOf, stepsOf } from "../syntax/hcl/query.ts";
import { member } from "../terraform/access.ts";
import { argumentOf, blocksNamed } from "../terraform/module.ts";
import type { ModuleInstance } from "../terraform/module-instance.ts";
import type { Cursor, Step } from "../value/cursor.ts";
import { identifyingText } from "../value/cursor.ts";
import { scalar, type Unknown, type Value } from "../value/value.ts";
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
  const resolved = (place: Cursor): string | undefined =>
    (place.unknown && readLater(root).get(place.unknown.text)) ?? identifyingText(place);
  const own = name.isAbsent ? reference(resource, "metadata", 0, "name") : resolved(name);
  return objectKey({ cluster: clusterOf(resource), kind, namespace: resolved(namespace), name: own });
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

/** The provider configuration that the resource uses. Two of them are taken for two clusters. */
export function clusterOf({ declaration, module }: Resource): string {
  return configurationIn(module, providerName(argumentOf(declaration, "provider")?.node.value) ?? "kubernetes");
}

function providerName(expression: Expression | undefined): string | undefined {
  if (!expression) return undefined;
  const steps = stepsOf(expression) ?? [expression];
  return steps.map((step) => (typeof step === "string" ? step : constantOf(step))).join(".");
}

function configurationIn({ module, caller, prefix }: ModuleInstance, name: string): string {
  const isConfiguredHere = blocksNamed(module, "provider").some(({ node: { labels, body } }) => {
    const alias = constantStringOf(body, "alias");
    return [labels[0]?.value, ...(alias ? [alias] : [])].join(".") === name && body.items.length > (alias ? 1 : 0);
  });
  if (!caller || isConfiguredHere) return prefix + name;
  const passed = argumentOf(caller.declaration, "providers")?.node.value;
  const item = passed?.kind === "object" ? passed.items.find(({ key }) => providerName(key) === name) : undefined;
  return configurationIn(caller.parent, providerName(item?.value) ?? name);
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
