import { type SourceFile, textOf } from "../source/file.ts";
import type { Attribute, Expression } from "../syntax/hcl/ast.ts";
import { attributeOf, blocksOf, constantOf, stepsOf } from "../syntax/hcl/query.ts";
import { argumentOf, type Declaration, isSensitiveVariable, type Located } from "./module.ts";
import type { ModuleInstance } from "./module-instance.ts";

const LONGEST = 2000;
const DEEPEST = 20;

/**
 * An argument's expression as the root module would have to write it, in an `import` block that repeats as the one
 * `count` or `for_each` on the way does. Undefined if it needs something that only a child module can see.
 */
export function atRoot(
  module: ModuleInstance,
  argument: Located<Attribute> | undefined,
  depth = 0,
): string | undefined {
  const text = argument && depth < DEEPEST && translate(module, argument.file, argument.node.value, depth + 1);
  return text && text.length <= LONGEST ? text : undefined;
}

export function metadataArgument(declaration: Declaration, name: string): Located<Attribute> | undefined {
  const [{ file, node }, ...overrides] = declaration;
  const [metadata] = blocksOf(node.body, "metadata");
  const found = metadata && overrides.length === 0 ? attributeOf(metadata.body, name) : undefined;
  return found && { file, node: found };
}

function translate(module: ModuleInstance, file: SourceFile, whole: Expression, depth: number): string | undefined {
  let [text, position] = ["", whole.start];
  for (const { expression, names } of referencesIn(whole)) {
    const replacement = resolve(module, names, depth);
    if (replacement === undefined) return undefined;
    if (replacement === true) continue;
    const isAll = expression.start === whole.start && expression.end === whole.end;
    const isTerm = /^([\w.-]+|"[^"]*"|\w+\([^()]*\))$/.test(replacement);
    text += file.text.slice(position, expression.start) + (isAll || isTerm ? replacement : `(${replacement})`);
    position = expression.end;
    if (text.length > LONGEST) return undefined;
  }
  text += file.text.slice(position, whole.end);
  return /<<|#|\/\/\s/.test(text) ? undefined : text;
}

interface Reference {
  readonly expression: Expression;
  /** Such as `var.name`, or `kubernetes_namespace_v1.app.metadata.0.name`. */
  readonly names: string;
}

const NAME_OF_OBJECT =
  /^(kubernetes_\w+\.[\w-]+)\.metadata\.0\.(name|namespace)$|^(kubernetes_namespace(?:_v1)?\.[\w-]+)\.id$/;

/** In the order of the text. */
function referencesIn(node: unknown): Reference[] {
  if (typeof node !== "object" || node === null) return [];
  const expression = node as Expression;
  const steps = stepsOf(expression)?.map((step) => (typeof step === "string" ? step : constantOf(step)));
  const names = steps?.join(".") ?? "";
  if (NAME_OF_OBJECT.test(names) || (steps?.length === 2 && expression.kind === "member"))
    return [{ expression, names }];
  return Object.values(node)
    .flatMap(referencesIn)
    .sort((a, b) => a.expression.start - b.expression.start);
}

/** The text to write in a reference's place, or true if it can stay. */
function resolve(instance: ModuleInstance, names: string, depth: number): string | true | undefined {
  const { module, caller } = instance;
  const [root = "", name = ""] = names.split(".");
  const object = NAME_OF_OBJECT.exec(names);
  if (object) {
    // While that resource is itself to be created or imported, its own attributes may be unknown.
    const declaration = module.resources.get(object[1] ?? object[3] ?? "");
    return declaration && atRoot(instance, metadataArgument(declaration, object[2] ?? "name"), depth);
  }
  if (root === "count") return "each.value";
  if (root === "var") return variable(instance, name, depth);
  if (!caller) return true;
  if (root === "local") return atRoot(instance, module.locals.get(name), depth);
  const isLocalToModule = /^(data|ephemeral|module|path)$/.test(root);
  return isLocalToModule || module.resources.has(names) ? undefined : true;
}

function variable(instance: ModuleInstance, name: string, depth: number): string | true | undefined {
  const { module, caller } = instance;
  const declaration = module.variables.get(name);
  // An import id may not be sensitive.
  if (!declaration || isSensitiveVariable(declaration)) return undefined;
  if (!caller) return true;
  const typeArgument = argumentOf(declaration, "type");
  const type = typeArgument ? textOf(typeArgument.file.span(typeArgument.node.value)) : "";
  const given = argumentOf(caller.declaration, name);
  // Terraform would change the value on its way in.
  if (/\boptional\(|.\bset\(/s.test(type) || (given && argumentOf(declaration, "nullable"))) return undefined;
  const text = given
    ? atRoot(caller.parent, given, depth)
    : atRoot(instance, argumentOf(declaration, "default"), depth);
  return text && type.startsWith("set(") && !text.startsWith("toset(") ? `toset(${text})` : text;
}
