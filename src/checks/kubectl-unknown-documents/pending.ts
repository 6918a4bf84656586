import { LimitError } from "../../limits.ts";
import type { Root } from "../../objects/root.ts";
import type { Span } from "../../source/file.ts";
import { textOf } from "../../source/file.ts";
import type { Attribute, Block } from "../../syntax/hcl/ast.ts";
import type { Declaration, Located } from "../../terraform/module.ts";
import { argumentOf, blocksNamed, lifecycleArgument, spanOf } from "../../terraform/module.ts";
import type { ModuleInstance } from "../../terraform/module-instance.ts";
import type { Reference } from "../../terraform/references.ts";
import { memberName, referencesIn, referencesThroughLocals } from "../../terraform/references.ts";
import { repetitionOf } from "../../terraform/repetition.ts";
import { compareValues } from "../../value/compare.ts";

/** Something with changes to apply, for which a data source waits. */
export interface Wait {
  readonly target: string;
  readonly by: "depends_on" | "reference" | "module";
  readonly at: Span;
}

const NO_RESOURCE = /^(var|local|data|ephemeral|path|terraform|count|each)\./;

/** Terraform puts off a data source that names such a resource itself, or gets an unknown value from it through a local. */
export function pendingFor(instance: ModuleInstance, block: Located<Block>, base: Root | undefined): Wait[] {
  const direct = referencesIn(instance.module).within(spanOf(block));
  const own = referencesThroughLocals(instance.module, spanOf(block)).flatMap((reference): Wait[] => {
    const { target, site } = reference;
    const by = direct.includes(reference) && site.holder.names[0] === "depends_on" ? "depends_on" : "reference";
    const state = target.startsWith("module.") && by === "reference" ? undefined : stateOf(instance, target, base);
    const isWaitedFor = direct.includes(reference)
      ? state !== undefined
      : state === "new" && isComputed(instance, reference);
    return isWaitedFor ? [{ target, by, at: site.holder.file.span(site.node) }] : [];
  });
  const inherited = instance.callers.flatMap(({ parent, declaration }) => {
    const argument = argumentOf(declaration, "depends_on");
    const references = argument ? referencesIn(parent.module).within(spanOf(argument)) : [];
    return references
      .filter(({ target }) => stateOf(parent, target, base))
      .map(({ target }): Wait => ({ target, by: "module", at: spanOf(argument as Located<Attribute>) }));
  });
  return [...own, ...inherited];
}

function isComputed({ module }: ModuleInstance, { target, site }: Reference): boolean {
  const [declaration, name] = [module.resources.get(target), memberName(site.parent)];
  return (
    name !== undefined && declaration?.every(({ node }) => !node.body.items.some((it) => it.name === name)) === true
  );
}

function stateOf(instance: ModuleInstance, target: string, base: Root | undefined): "new" | "edited" | undefined {
  if (NO_RESOURCE.test(target)) return undefined;
  const old = base?.modules.find(({ prefix }) => prefix === instance.prefix);
  const isCall = target.startsWith("module.");
  const find = ({ module }: ModuleInstance): Declaration | undefined =>
    isCall ? module.calls.get(target.slice("module.".length)) : module.resources.get(target);
  const [now, before] = [find(instance), old && find(old)];
  if (!now || !certainlyExists(instance, now)) return undefined;
  // A block that only has a new address may have nothing to apply.
  if (!before) return isMovedOrImported(instance, target) ? undefined : "new";
  if (isCall) return undefined;
  const [was, is] = [old, instance].map((it, side) =>
    it?.run.bounded(() => it.resource(target, side ? now : before).values[0]),
  );
  const isEdited = !(was instanceof LimitError || is instanceof LimitError) && compareValues(was, is) === "different";
  return isEdited && !lifecycleArgument(now, "ignore_changes") ? "edited" : undefined;
}

function certainlyExists(instance: ModuleInstance, declaration: Declaration): boolean {
  const repetition = instance.run.bounded(() => repetitionOf(declaration, instance.scopeIn(declaration[0].file)));
  return !(repetition instanceof LimitError) && repetition.instances.some(({ repeatedBy }) => !repeatedBy);
}

function isMovedOrImported({ module }: ModuleInstance, target: string): boolean {
  return [...blocksNamed(module, "moved"), ...blocksNamed(module, "import")].some((it) =>
    textOf(spanOf(it)).includes(target),
  );
}
