import { cached } from "../cached.ts";
import type { Span } from "../source/file.ts";
import { textOf } from "../source/file.ts";
import type { Attribute } from "../syntax/hcl/ast.ts";
import { constantOf } from "../syntax/hcl/query.ts";
import { Cursor } from "../value/cursor.ts";
import { digest, signature } from "../value/unknown.ts";
import type { Declaration, Located } from "./module.ts";
import { argumentOf, blocksNamed } from "./module.ts";
import type { ModuleInstance } from "./module-instance.ts";
import { memberName, referencesIn } from "./references.ts";

/** Editing these changes nothing that another resource could read back. */
const COSMETIC = /^(tags|tags_all|labels|description|timeouts|lifecycle|depends_on|provider|providers|source|version)$/;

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
  const data = blocksNamed(module, root ?? "").find(
    ({ node }) => [root, ...node.labels.map((it) => it.value)].join(".") === target,
  );
  const declaration: Declaration | undefined = data
    ? [data]
    : root === "module"
      ? module.calls.get(name)
      : module.resources.get(target);
  const written = declaration && root !== "module" && attribute !== undefined && argumentOf(declaration, attribute);
  if (written) return expressionDigest(instance, written, undefined);
  const items = declaration?.flatMap(({ file, node }) =>
    node.body.items.filter((it) => !COSMETIC.test(it.name)).map((it) => file.span(it)),
  );
  return (items ?? [])
    .map((span) => textDigest(instance, span))
    .sort()
    .join();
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
  return textDigest(instance, argument.file.span(item?.value ?? whole));
}

function textDigest(instance: ModuleInstance, span: Span): string {
  const references = referencesIn(instance.module).within(span);
  const parts = references.map(({ target, site }) => sourcesDigest(instance, target, memberName(site.parent)));
  return textOf(span).replace(/(^|\s)(#|\/\/).*|\s/g, "") + parts.join();
}
