import type { Span } from "../source/file.ts";
import { stepsOf } from "../syntax/hcl/query.ts";
import type { Value } from "../value/value.ts";
import { list } from "../value/value.ts";
import type { Declaration } from "./module.ts";
import { lifecycleArgument } from "./module.ts";
import type { ModuleInstance } from "./module-instance.ts";

/** An entry of `replace_triggered_by`. */
export interface Trigger {
  /** The resource that it names, as `type.name`. */
  readonly target: string;
  readonly at: Span;
  /** What is written for the resource, or for the argument that the entry names. */
  readonly value: Value;
  /** The entry watches all of `value`, and not one instance or something known only after the apply. */
  readonly isExact: boolean;
}

export function evaluateTriggers(module: ModuleInstance, declaration: Declaration): Trigger[] {
  const argument = lifecycleArgument(declaration, "replace_triggered_by");
  if (argument?.node.value.kind !== "tuple") return [];
  return argument.node.value.items.flatMap((entry) => {
    const [type, name, attribute] = stepsOf(entry) ?? [];
    const target = `${type}.${name}`;
    const watched = module.module.resources.get(target);
    if (!watched) return [];
    const at = argument.file.span(entry);
    const { values } = module.resource(target, watched);
    const written = typeof attribute === "string" ? values[0]?.fields.get(attribute)?.value : undefined;
    const isExact = attribute === undefined || (written !== undefined && stepsOf(entry)?.length === 3);
    return { target, at, value: written ?? list(values, at), isExact };
  });
}
