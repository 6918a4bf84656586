import type { Expression } from "../syntax/hcl/ast.ts";
import { attributeOf, blocksOf, constantOf, constantStringOf } from "../syntax/hcl/query.ts";
import { blocksNamed, type Module } from "./module.ts";
import { newestAllowed } from "./versions.ts";

function fieldOf(object: Expression, name: string): unknown {
  if (object.kind !== "object") return undefined;
  return constantOf(object.items.find(({ key }) => constantOf(key) === name)?.value);
}

const isString = (value: unknown): value is string => typeof value === "string";

/** A provider by its usual local name, and the sources of its builds without their registry. */
export interface Provider {
  readonly name: string;
  readonly sources: readonly string[];
  /** Oldest first. */
  readonly releases: readonly string[];
}

/** The version that `terraform init` would install, and what decides that. */
export interface ProviderChoice {
  readonly version: string;
  /** `bound` is a constraint that rules out other major versions, and `floor` one that does not. */
  readonly by: "lock" | "bound" | "floor" | "nothing";
}

/** `all` are the modules that the root reaches, with itself. */
export function chooseProvider(provider: Provider, root: Module, all: readonly Module[]): ProviderChoice {
  const locked = provider.sources.map((it) => root.lockedVersions.get(it)).find(Boolean);
  if (locked) return { version: locked, by: "lock" };
  const constraints = all.flatMap((it) => providerConstraints(it, provider));
  const version =
    newestAllowed(constraints, provider.releases) ??
    newestAllowed(providerConstraints(root, provider), provider.releases) ??
    (provider.releases.at(-1) as string);
  const others = provider.releases.filter((it) => it.split(".")[0] !== version.split(".")[0]);
  const isOpen = others.some((it) => newestAllowed(constraints, [it]) === it);
  return { version, by: constraints.length === 0 ? "nothing" : isOpen ? "floor" : "bound" };
}

/** The module's constraints on a provider, in every form that they have had. */
export function providerConstraints(module: Module, { name, sources }: Provider): string[] {
  const required = blocksNamed(module, "terraform")
    .flatMap(({ node }) => blocksOf(node.body, "required_providers"))
    .flatMap(({ body }) => body.items)
    .map((item) => {
      if (item.kind !== "attribute") return undefined;
      const source = String(fieldOf(item.value, "source") ?? `hashicorp/${item.name}`).toLowerCase();
      if (!sources.some((it) => `/${source}`.endsWith(`/${it}`))) return undefined;
      return fieldOf(item.value, "version") ?? constantOf(item.value);
    });
  // Of several requirements in one module, only an override file's can follow another's.
  const configured = blocksNamed(module, "provider")
    .filter(({ node }) => node.labels[0]?.value === name)
    .map(({ node }) => constantStringOf(node.body, "version"));
  return [...required.filter(isString).slice(-1), ...configured.filter(isString)];
}

/** The module's constraints on Terraform itself. */
export function terraformConstraints(module: Module): string[] {
  return blocksNamed(module, "terraform")
    .map(({ node }) => constantOf(attributeOf(node.body, "required_version")?.value))
    .filter(isString);
}

/** Whether the module says where its state is kept. */
export function hasBackend(module: Module): boolean {
  return blocksNamed(module, "terraform").some(({ node }) =>
    node.body.items.some(({ name }) => /^(backend|cloud)$/.test(name)),
  );
}
