import { appendToResource } from "../../edit/meta-argument.ts";
import type { Resource } from "../../objects/object.ts";
import { argumentOf } from "../../terraform/module.ts";
import { code } from "../../text/markdown.ts";
import type { Remedy } from "./remedy.ts";
import { remedy } from "./remedy.ts";

/** The `depends_on` that orders one resource after another of its module. */
export function waitFor(object: Resource, target: Resource): Remedy[] {
  if (object.module !== target.module || argumentOf(object.declaration, "depends_on")) return [];
  const address = `${target.type}.${target.label}`;
  return remedy("depends-on", `Depend on ${code(address)}`, [
    appendToResource(object.declaration, `depends_on = [${address}]`),
  ]);
}
