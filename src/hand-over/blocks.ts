import { hclString } from "../edit/write-value.ts";
import type { Module } from "../terraform/module.ts";
import { terraformConstraints } from "../terraform/requirements.ts";
import { isAtLeast, newestAllowed } from "../terraform/versions.ts";

/** The first Terraform with `removed`, and with `for_each` in an `import`. */
export const HAND_OVER_TERRAFORM = "1.7";

export function removedBlock(from: string): string {
  return `removed {\n  from = ${from}\n\n  lifecycle {\n    destroy = false\n  }\n}`;
}

export function importBlock(to: string, id: string, forEach?: string): string {
  return `import {\n${forEach ? `  for_each = ${forEach}\n\n` : ""}  to = ${to}\n  id = ${id}\n}`;
}

/** For one instance. In the keys of its address, what looks like an interpolation is escaped. */
export function literalImport(address: string, id: string): string {
  return importBlock(address.replace(/([$%])\{/g, "$1$1{"), hclString(id));
}

/** Whether the constraints of all these modules allow a release of Terraform from `lowest` on. */
export function allowsTerraform(modules: Iterable<Module>, lowest: string): boolean {
  const constraints = [...new Set(modules)].flatMap(terraformConstraints);
  const releases = Array.from({ length: 16 }, (_, minor) => `1.${minor}.5`);
  return isAtLeast(newestAllowed(constraints, releases) ?? "0", lowest);
}
