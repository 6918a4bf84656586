import { cached } from "../cached.ts";
import { LimitError } from "../limits.ts";
import type { Attribute, Block, Expression } from "../syntax/hcl/ast.ts";
import { constantOf, constantStringOf, stepsOf } from "../syntax/hcl/query.ts";
import { evaluate } from "../terraform/evaluate.ts";
import type { Located } from "../terraform/module.ts";
import { argumentOf, blocksNamed } from "../terraform/module.ts";
import type { ModuleInstance } from "../terraform/module-instance.ts";
import { signature } from "../value/unknown.ts";
import type { Value } from "../value/value.ts";
import { asString } from "../value/value.ts";
import type { Resource } from "./object.ts";

/** Where a provider is configured, and under which name. */
interface Configuration {
  readonly instance: ModuleInstance;
  readonly name: string;
  readonly block: Located<Block> | undefined;
}

/** What many clusters are called, each by those who use it. */
const ANYONES =
  /localhost|127\.0\.0\.1|kubernetes\.default|^(default|minikube|docker-.*|kind-.*|k3d-.*|kubernetes-admin@kubernetes)$/;

/** The provider configuration that the resource uses. Two aliases are two clusters, and one alias of two providers is one. */
export function clusterOf(resource: Resource): string {
  const { instance, name } = configurationOf(resource);
  return instance.prefix + name.replace(/^(helm|kubectl)\b/, "kubernetes");
}

export function providerBlockOf(resource: Resource): Located<Block> | undefined {
  return configurationOf(resource).block;
}

export function hasProviderBlock(resource: Resource): boolean {
  return providerBlockOf(resource) !== undefined;
}

/** An argument of the resource's `provider` block, as it is written. */
export function providerArgument(resource: Resource, name: string): Located<Attribute> | undefined {
  const { block } = configurationOf(resource);
  return block && argumentOf([block], name);
}

/** The settings by which the provider finds its cluster, which may have holes. Undefined if it is left to the environment. */
export function connectionOf(resource: Resource): string | undefined {
  const texts = ["host", "config_context", "config_context_cluster", "config_path"].map((name) => {
    const value = settingOf(resource, name);
    return value ? signature(value) : "";
  });
  return texts.some(Boolean) ? texts.join() : undefined;
}

/** The host or context that tells the cluster from all others, if the files give it. */
export function addressOfCluster(resource: Resource): string | undefined {
  const value = settingOf(resource, "host") ?? settingOf(resource, "config_context");
  const text = value?.assumed ? undefined : asString(value);
  return text && !ANYONES.test(text) ? text.replace(/^https:\/\/|(:443)?\/?$/g, "") : undefined;
}

function settingOf(resource: Resource, name: string): Value | undefined {
  const [{ instance }, argument] = [configurationOf(resource), providerArgument(resource, name)];
  const value = argument && instance.run.bounded(() => evaluate(argument.node.value, instance.scopeIn(argument.file)));
  return value instanceof LimitError ? undefined : value;
}

function configurationOf({ declaration, module, type }: Resource): Configuration {
  const name = providerName(argumentOf(declaration, "provider")?.node.value) ?? type.slice(0, type.indexOf("_"));
  const known = configurations(module);
  if (!known.has(name)) known.set(name, configurationIn(module, name));
  return known.get(name) as Configuration;
}

const configurations = cached((_: ModuleInstance) => new Map<string, Configuration>());

function providerName(expression: Expression | undefined): string | undefined {
  if (!expression) return undefined;
  const steps = stepsOf(expression) ?? [expression];
  return steps.map((step) => (typeof step === "string" ? step : constantOf(step))).join(".");
}

function configurationIn(instance: ModuleInstance, name: string): Configuration {
  const { module, caller } = instance;
  const block = blocksNamed(module, "provider").find(({ node: { labels, body } }) => {
    const alias = constantStringOf(body, "alias");
    return [labels[0]?.value, ...(alias ? [alias] : [])].join(".") === name && body.items.length > (alias ? 1 : 0);
  });
  if (!caller || block) return { instance, name, block };
  const passed = argumentOf(caller.declaration, "providers")?.node.value;
  const item = passed?.kind === "object" ? passed.items.find(({ key }) => providerName(key) === name) : undefined;
  return configurationIn(caller.parent, providerName(item?.value) ?? name);
}
