import { cached } from "../cached.ts";
import type { Attribute, Block, Expression } from "../syntax/hcl/ast.ts";
import { operandsOf } from "../syntax/hcl/operands.ts";
import { constantOf, stepsOf } from "../syntax/hcl/query.ts";
import { Cursor } from "../value/cursor.ts";
import { digest, signature } from "../value/unknown.ts";
import type { Declaration, Located } from "./module.ts";
import { argumentOf, dataBlock } from "./module.ts";
import type { ModuleInstance } from "./module-instance.ts";

const META = /^(timeouts|lifecycle|depends_on)$/;
/** Editing these changes nothing else that a resource or module gives back. A data source may search by them. */
const COSMETIC = /^(tags|tags_all|labels|description|provider|providers|source|version)$/;

const POSITIONS = /"(start|end)":\d+/g;

const digests = cached((_: ModuleInstance) => new Map<string, string>());

/**
 * Sums up the text from which something unknown is computed: a data source, another provider's resource or a remote
 * module, with all that it refers to. Two such values are equal only if this is. It evaluates nothing, since Terraform
 * allows cycles between whole blocks.
 */
export function sourcesDigest(instance: ModuleInstance, target: string, attribute: string | undefined): string {
  const [known, key] = [digests(instance), `${target} ${attribute}`];
  if (!known.has(key)) {
    known.set(key, "");
    instance.run.enter();
    known.set(key, digest(describe(instance, target, attribute)));
    instance.run.leave();
  }
  return known.get(key) as string;
}

function describe(instance: ModuleInstance, target: string, attribute: string | undefined): string {
  const { module, caller, run } = instance;
  const [root, name = ""] = target.split(".");
  if (root === "local") return expressionDigest(instance, module.locals.get(name), attribute);
  if (root === "var") {
    const given = caller && argumentOf(caller.declaration, name);
    if (caller && given) return expressionDigest(caller.parent, given, attribute);
    const assigned = caller ? undefined : run.assignment(name)?.value;
    const declaration = module.variables.get(name);
    if (!assigned) return expressionDigest(instance, declaration && argumentOf(declaration, "default"), attribute);
    return signature((attribute !== undefined && new Cursor(assigned).field(attribute).value) || assigned);
  }
  const data = dataBlock(module, target);
  const declaration: Declaration | undefined = data
    ? [data]
    : root === "module"
      ? module.calls.get(name)
      : module.resources.get(target);
  const written = declaration && root !== "module" && attribute !== undefined && argumentOf(declaration, attribute);
  if (written) return expressionDigest(instance, written, undefined);
  const counts = ({ name }: Attribute | Block): boolean =>
    !META.test(name) && (data !== undefined || !COSMETIC.test(name));
  const items = declaration?.flatMap(({ node }) =>
    node.body.items.filter(counts).map((it) => syntaxDigest(instance, it)),
  );
  return (items ?? []).sort().join();
}

function expressionDigest(
  instance: ModuleInstance,
  argument: Located<Attribute> | undefined,
  key: string | undefined,
): string {
  if (!argument) return "";
  const whole = argument.node.value;
  const item =
    whole.kind === "object" && key !== undefined ? whole.items.find((it) => constantOf(it.key) === key) : undefined;
  return syntaxDigest(instance, item?.value ?? whole);
}

function syntaxDigest(instance: ModuleInstance, node: Attribute | Block | Expression): string {
  const { shape, reads } = outlineOf(node);
  return shape + reads.map(([target, attribute]) => sourcesDigest(instance, target, attribute)).join();
}

/**
 * What a piece of text says without its layout, and what it reads. The sides share the syntax of an unchanged file, so
 * this is worked out once for both. A loop's variable is taken for an address too, which no module declares.
 */
const outlineOf = cached((whole: Attribute | Block | Expression) => {
  const reads: [target: string, attribute: string | undefined][] = [];
  const queue = [whole];
  for (const node of queue) {
    if (node.kind === "block") queue.push(...node.body.items);
    else if (node.kind === "attribute") queue.push(node.value);
    else {
      const steps = stepsOf(node);
      const names = steps?.map((it) => (typeof it === "string" ? it : constantOf(it)?.toString())) ?? [];
      const length = names[0] === "data" || names[0] === "ephemeral" ? 3 : 2;
      if (names[length - 1] !== undefined) reads.push([names.slice(0, length).join("."), names[length]]);
      for (const inner of steps ?? operandsOf(node).map((it) => it.expression))
        if (typeof inner !== "string") queue.push(inner);
    }
  }
  return { shape: digest(JSON.stringify(whole).replace(POSITIONS, "")), reads };
});
