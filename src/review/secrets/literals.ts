import type { SourceFile, Span } from "../../source/file.ts";
import { textOf } from "../../source/file.ts";
import type { Expression, ExpressionOf, Loop, TemplatePart } from "../../syntax/hcl/ast.ts";
import { constantOf } from "../../syntax/hcl/query.ts";
import { isTerraformText } from "../../terraform/files.ts";
import { argumentOf, type Declaration } from "../../terraform/module.ts";
import type { ModuleInstance } from "../../terraform/module-instance.ts";
import { referencesIn } from "../../terraform/references.ts";
import type { Value } from "../../value/value.ts";
import { childrenOf } from "../../value/value.ts";
import { argumentPaths, inside, isDocument, type Path } from "./paths.ts";
import { yamlSecretValues } from "./yaml-values.ts";

/** Past this many ways to one expression all of it counts, which keeps the work linear. */
const MOST_PATHS = 32;

interface Where {
  readonly instance: ModuleInstance;
  readonly file: SourceFile;
  /** Loop variables and `each`, each with the way to follow it. */
  readonly names: ReadonlyMap<string, (path: Path) => void>;
}

/**
 * Follows expressions back to the literals that they are made of. It reads the text and evaluates nothing, so it also
 * finds the branch that is not taken and the default that is overridden.
 */
export class Literals {
  readonly #spans: Span[] = [];
  readonly #queue: [Expression, Where, Path][] = [];
  readonly #seen = new Map<ModuleInstance, Map<Expression, Set<string>>>();

  /** `templateNames` are the variables that templates put into a Secret's values. */
  constructor(private readonly templateNames: ReadonlySet<string>) {}

  addArgument(instance: ModuleInstance, declaration: Declaration, name: string, path: Path): void {
    const argument = argumentOf(declaration, name);
    const each = ([part, ...rest]: Path): void => {
      if (part !== "key" || isDocument(rest)) this.addArgument(instance, declaration, "for_each", [undefined, ...rest]);
    };
    if (argument)
      this.#add(argument.node.value, { instance, file: argument.file, names: new Map([["each", each]]) }, path);
  }

  /** For an argument of a nested block. */
  addWritten(instance: ModuleInstance, value: Span): void {
    const site = referencesIn(instance.module).siteAround(value);
    if (site) this.#add(site.node, { instance, file: value.file, names: new Map() }, []);
  }

  find(): readonly Span[] {
    for (const [node, where, path] of this.#queue) this.#visit(node, where, path);
    return this.#spans;
  }

  #add(node: Expression, where: Where, wanted: Path): void {
    const nodes = this.#seen.get(where.instance) ?? new Map<Expression, Set<string>>();
    const paths = nodes.get(node) ?? new Set<string>();
    this.#seen.set(where.instance, nodes.set(node, paths));
    const path = paths.size < MOST_PATHS && wanted.length < MOST_PATHS ? wanted : [];
    if (!paths.has(JSON.stringify(path))) this.#queue.push([node, where, path]);
    paths.add(JSON.stringify(path));
  }

  #visit(node: Expression, where: Where, path: Path): void {
    const add = (inner: Expression, innerPath: Path = path): void => this.#add(inner, where, innerPath);
    const [step, ...rest] = path;
    if (node.kind === "literal") {
      if (path.length === 0 && /string|number/.test(typeof node.value)) this.#spans.push(where.file.span(node));
    } else if (node.kind === "template") this.#template(node, where, path);
    else if (node.kind === "variable") this.#reference(node.name, where, path);
    else if (node.kind === "member") add(node.target, [node.name, ...path]);
    else if (node.kind === "index") add(node.target, [constantOf(node.key)?.toString(), ...path]);
    else if (node.kind === "splat") add(node.target, []);
    else if (node.kind === "parentheses") add(node.inner);
    else if (node.kind === "conditional") for (const branch of [node.whenTrue, node.whenFalse]) add(branch);
    else if (node.kind === "call") for (const it of argumentPaths(node, path, this.templateNames)) add(...it);
    else if (node.kind === "tuple") for (const item of node.items) add(item, inside(path));
    else if (node.kind === "for") {
      const keepsKeys = node.key?.kind === "variable" && node.key.name === node.keyName;
      this.#add(node.value, this.#inLoop(node, where, keepsKeys ? step : undefined), inside(path));
    } else if (node.kind === "object") {
      for (const { key, value } of node.items) {
        if (step === undefined || (constantOf(key)?.toString() ?? step) === step) add(value, rest);
      }
    }
  }

  #inLoop({ collection, valueName }: Loop, where: Where, key?: string): Where {
    const element = (path: Path): void => this.#add(collection, where, [key, ...path]);
    return { ...where, names: new Map(where.names).set(valueName, element) };
  }

  #template(node: ExpressionOf<"template">, where: Where, path: Path): void {
    const span = where.file.span(node);
    const values = isDocument(path) ? yamlSecretValues(span) : [];
    for (const value of values) this.#spans.push(value);
    let hasText = false;
    const visit = (parts: readonly TemplatePart[], scope: Where): void => {
      for (const part of parts) {
        // Punctuation between two references is no value.
        if (part.kind === "text") hasText ||= /[\p{L}\d]/u.test(part.value) || node.parts.length === 1;
        else if (part.kind === "if") visit([...part.whenTrue, ...part.whenFalse], scope);
        else if (part.kind === "for") visit(part.body, this.#inLoop(part, scope));
        else
          this.#add(part.value, scope, values.some((it) => it.start <= part.start && part.start < it.end) ? [] : path);
      }
    };
    visit(node.parts, where);
    if (hasText && path.length === 0) this.#spans.push(span);
  }

  #reference(root: string, { instance, names }: Where, whole: Path): void {
    const [name = "", ...path] = whole;
    const local = root === "local" ? instance.module.locals.get(name) : undefined;
    if (names.has(root)) names.get(root)?.(whole);
    else if (local) this.#add(local.node.value, { instance, file: local.file, names: new Map() }, path);
    if (root === "var") this.addVariable(instance, name, path);
  }

  addVariable(instance: ModuleInstance, name: string, path: Path): void {
    const { module, caller, run } = instance;
    const variable = module.variables.get(name);
    if (variable) this.addArgument(instance, variable, "default", path);
    if (caller) this.addArgument(caller.parent, caller.declaration, name, path);
    else for (const part of partsAt(run.assignment(name)?.value, path)) this.#spans.push(...inputSpans(part, path));
  }
}

/** What a var file or Terragrunt gives is a value already, so the path is followed in that. */
function partsAt(value: Value | undefined, [step, ...rest]: Path): Value[] {
  if (value?.kind !== "map" && value?.kind !== "list") return value ? [value] : [];
  const named = value.kind === "map" && step !== undefined && !isDocument([step]);
  return (named ? [value.fields.get(step)?.value] : childrenOf(value)).flatMap((it) => partsAt(it, rest));
}

function inputSpans({ at, kind }: Value, path: Path): Span[] {
  if (isDocument(path)) return yamlSecretValues(at);
  return kind === "scalar" ? [at] : [];
}

/** Where a scalar is written, if it is written out and not computed. */
export function literalSpans(value: Value): Span[] {
  if (value.kind !== "scalar" || value.value === null || value.call) return [];
  const isWrittenOut = !isTerraformText(value.at.file.path) || /^("[^$%]*"$|<<|\d)/.test(textOf(value.at));
  return isWrittenOut ? [value.at] : [];
}
