import { InputError } from "../errors.ts";
import type { Span } from "../source/file.ts";
import { ParseError, SourceFile } from "../source/file.ts";
import type { Problem } from "../source/problem.ts";
import { parseProblem } from "../source/problem.ts";
import { PENDING, Unreadable } from "../source/snapshot.ts";
import type { Attribute } from "../syntax/hcl/ast.ts";
import { Cursor } from "../value/cursor.ts";
import { unknown } from "../value/unknown.ts";
import type { Value } from "../value/value.ts";
import { isNull, scalar } from "../value/value.ts";
import { evaluate } from "./evaluate.ts";
import type { Module } from "./module.ts";
import { argumentOf, spanOf } from "./module.ts";
import type { ParseCache } from "./parse-cache.ts";
import type { Run } from "./run.ts";
import type { InputSource, Wrapper } from "./setup.ts";
/** The value that a run gives a variable of its root module. */
export interface Assignment {
  readonly value: Value;
  /** Its name and value, if they are written in the tree. */
  readonly span?: Span | undefined;
}

/** Undefined if it leaves the variable alone. */
type Layer = (name: string) => Assignment | undefined;

/** The values of a root module's variables, with Terraform's precedence. */
export class RootInputs {
  readonly #layers: Layer[] = [];
  readonly #found = new Map<string, Assignment | undefined>();

  constructor(
    private readonly run: Run,
    private readonly module: Module,
  ) {
    const { sources = [], wrapper } = run.setup;
    if (wrapper) this.#layers.push((name) => this.#fromWrapper(wrapper, name));
    for (const path of module.variableFiles) this.#addFile({ file: path });
    for (const source of sources) {
      if ("file" in source) this.#addFile(source);
      else if ("outside" in source)
        this.#addText(new SourceFile(source.outside, source.text, "head"), undefined, false);
      else if ("name" in source)
        this.#layers.push((name) => (name === source.name ? this.#fromFlag(source) : undefined));
      else
        this.#layers.push((name) => ((source.only ?? name) === name ? this.#hidden(name, source.hiddenBy) : undefined));
    }
  }

  get(name: string): Assignment | undefined {
    if (!this.#found.has(name))
      this.#found.set(
        name,
        this.#layers.reduceRight<Assignment | undefined>((found, layer) => found ?? layer(name), undefined),
      );
    return this.#found.get(name);
  }

  #addFile({ file: path, only, isOptional }: Extract<InputSource, { file: string }>): void {
    const { run } = this;
    const file = run.snapshot.get(path);
    run.reads.add(path);
    run.pending ||= file === PENDING;
    if (file instanceof SourceFile) {
      run.reads.add(file.path);
      this.#addText(file, only, true);
    } else if (file instanceof Unreadable) this.#addFailure({ file: path, reason: file.reason });
    // A file that is kept out of git mostly holds secrets, and so what no other file sets.
    else if (!isOptional) this.#layers.unshift((name) => this.#hidden(name, `${path} is not in the repository`));
  }

  #addText(file: SourceFile, only: string | undefined, isInTree: boolean): void {
    const attributes = readVarFile(file, this.run.parse);
    if (!(attributes instanceof Map)) {
      this.#addFailure(attributes);
      return;
    }
    this.#layers.push((name) => {
      const node = (only ?? name) === name ? attributes.get(name) : undefined;
      return (
        node && { value: evaluate(node.value, { run: this.run, file }), span: isInTree ? file.span(node) : undefined }
      );
    });
  }

  #addFailure(problem: Problem): void {
    this.run.problems.push(problem);
    this.#layers.push((name) => this.#hidden(name, `${problem.file} could not be read`));
  }

  #hidden(name: string, reason: string): Assignment | undefined {
    const [block] = this.module.variables.get(name) ?? [];
    return block && { value: unknown(`var.${name}`, `var.${name} is not known, as ${reason}`, spanOf(block)) };
  }

  #fromWrapper({ inputs }: Wrapper, name: string): Assignment | undefined {
    const { value, entry } = new Cursor(inputs).field(name);
    return value && !isNull(value) ? { value, span: entry?.span } : undefined;
  }

  /** The text is a string as it stands, unless the variable's type needs an expression. */
  #fromFlag({ name, text }: Extract<InputSource, { name: string }>): Assignment {
    const declaration = this.module.variables.get(name);
    const type = declaration && argumentOf(declaration, "type")?.node.value;
    const file = new SourceFile(`(${name}).tfvars`, `${name} = ${text}\n`, "head");
    const at = file.span({ start: 0, end: 0 });
    if (!type || (type.kind === "variable" && type.name !== "any")) return { value: scalar(text, at) };
    const attributes = readVarFile(file, this.run.parse);
    const node = attributes instanceof Map ? attributes.get(name) : undefined;
    if (!node)
      throw new InputError(
        `the value given for var.${name} must be a Terraform expression, as its type is no plain one`,
      );
    return { value: evaluate(node.value, { run: this.run, file }) };
  }
}

export function readVarFile(file: SourceFile, parse: ParseCache): Map<string, Attribute> | Problem {
  const isJson = file.path.endsWith(".json");
  const parsed = (isJson ? parse.jsonVariables : parse.hcl)(file.text);
  if (parsed instanceof ParseError) return parseProblem(file, isJson ? "JSON" : "HCL", parsed);
  return new Map(parsed.body.items.flatMap((it) => (it.kind === "attribute" ? [[it.name, it] as const] : [])));
}
