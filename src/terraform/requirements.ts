import type { Expression } from "../syntax/hcl/ast.ts";
import { attributeOf, blocksOf, constantOf, constantStringOf } from "../syntax/hcl/query.ts";
import { blocksNamed, type Module } from "./module.ts";

function fieldOf(object: Expression, name: string): unknown {
  if (object.kind !== "object") return undefined;
  return constantOf(object.items.find(({ key }) => constantOf(key) === name)?.value);
}

const isString = (value: unknown): value is string => typeof value === "string";

/** The module's constraints on hashicorp/kubernetes, or on OpenTofu's build of it, in every form that they have had. */
export function providerConstraints(module: Module): string[] {
  const required = blocksNamed(module, "terraform")
    .flatMap(({ node }) => blocksOf(node.body, "required_providers"))
    .flatMap(({ body }) => body.items)
    .map((item) => {
      if (item.kind !== "attribute") return undefined;
      const source = String(fieldOf(item.value, "source") ?? `hashicorp/${item.name}`).toLowerCase();
      if (!/(^|\/)(hashicorp|opentofu)\/kubernetes$/.test(source)) return undefined;
      return fieldOf(item.value, "version") ?? constantOf(item.value);
    });
  // Of several requirements in one module, only an override file's can follow another's.
  const configured = blocksNamed(module, "provider")
    .filter(({ node }) => node.labels[0]?.value === "kubernetes")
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
