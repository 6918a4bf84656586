import { posix } from "node:path";
import type { Span } from "../source/file.ts";
import { ParseError, SourceFile } from "../source/file.ts";
import { parseProblem, problemAt } from "../source/problem.ts";
import { directoryOf } from "../source/snapshot.ts";
import type { Body } from "../syntax/hcl/ast.ts";
import { attributeOf, blocksOf } from "../syntax/hcl/query.ts";
import { evaluate } from "../terraform/evaluate.ts";
import { type Run, VIRTUAL_ROOT } from "../terraform/run.ts";
import type { References, Scope } from "../terraform/scope.ts";
import { failure, signature, unknown } from "../value/unknown.ts";
import type { MapValue, Unknown, Value } from "../value/value.ts";
import { asString, map } from "../value/value.ts";
import { terragruntFunctions } from "./functions.ts";
import { inputsOf, sourceOf } from "./merge.ts";
export const UNIT_FILE = "terragrunt.hcl";

/** The unit for which a file is read, and how the file came to be read. */
export interface Reading {
  readonly run: Run;
  /** What `get_terragrunt_dir` gives: the unit's folder or, for `read_terragrunt_config`, that of the file read. */
  readonly directory: string;
  readonly isIncluded: boolean;
}

export interface Include {
  /** Empty for a block without a label. */
  readonly name: string;
  readonly config: TerragruntFile;
  readonly strategy: string;
}

/** One Terragrunt file. Nothing in it is run: what needs a command, the environment or a key is unknown. */
export class TerragruntFile implements References {
  readonly scope: Scope;
  readonly #locals = new Map<string, Value>();
  #includes: Include[] | undefined;
  #value: MapValue | undefined;

  private constructor(
    readonly file: SourceFile,
    readonly body: Body,
    readonly reading: Reading,
  ) {
    this.scope = { run: reading.run, file, references: this, functions: terragruntFunctions(this) };
  }

  /** The path is absolute, or starts at the unit's folder. */
  static open(path: string, reading: Reading, at: Span): TerragruntFile | Unknown {
    const { run } = reading;
    const file = run.read(path, at);
    if (!(file instanceof SourceFile)) return file;
    const parsed = run.parse.hcl(file.text);
    if (!(parsed instanceof ParseError)) return new TerragruntFile(file, parsed.body, reading);
    run.problems.push(parseProblem(file, "HCL", parsed));
    return unknown(file.path, `${file.path} cannot be read as HCL`, at);
  }

  /** Terragrunt allows one level of includes. One that cannot be followed is a problem of the run. */
  get includes(): readonly Include[] {
    if (this.#includes) return this.#includes;
    this.#includes = [];
    for (const block of this.reading.isIncluded ? [] : blocksOf(this.body, "include")) {
      const [path, at] = [this.argument(block.body, "path"), this.file.span(block)];
      const known = asString(path);
      const config =
        known === undefined
          ? path
          : TerragruntFile.open(
              this.absolute(known, this.reading.directory),
              { ...this.reading, isIncluded: true },
              at,
            );
      const strategy = asString(this.argument(block.body, "merge_strategy")) ?? "shallow";
      if (config instanceof TerragruntFile)
        this.#includes.push({ name: block.labels[0]?.value ?? "", config, strategy });
      else
        this.reading.run.problems.push(
          problemAt(
            at,
            `its include cannot be followed: ${config?.kind === "unknown" ? config.reason : "it has no path"}`,
          ),
        );
    }
    return this.#includes;
  }

  argument(body: Body, name: string): Value | undefined {
    const attribute = attributeOf(body, name);
    return attribute && evaluate(attribute.value, this.scope);
  }

  /** By default a relative path starts at this file. */
  absolute(path: string, from: string = directoryOf(this.file.path)): string {
    return posix.resolve(VIRTUAL_ROOT, from, path);
  }

  /** What `read_terragrunt_config` and an exposed include give. */
  asValue(): MapValue {
    this.#value ??= this.#exposed();
    return this.#value;
  }

  #exposed(): MapValue {
    const at = this.file.span(this.body);
    const names = blocksOf(this.body, "locals").flatMap(({ body }) => body.items.map(({ name }) => name));
    const source = sourceOf(this);
    const known = map(
      [
        [
          "locals",
          map(
            names.map((name) => [name, this.#local(name, at)]),
            at,
          ),
        ],
        ["inputs", inputsOf(this)],
        ...(source ? [["terraform", map([["source", source]], at)] as const] : []),
      ],
      at,
    );
    return { ...known, rest: unknown(this.file.path, `that part of ${this.file.path} is not read`, at) };
  }

  resolve([root = "", name = ""]: readonly string[], at: Span): readonly [number, Value] {
    if (root === "local") return [2, this.#local(name, at)];
    const include = root === "include" ? this.includes.find((it) => it.name === name || it.name === "") : undefined;
    if (include) return [include.name ? 2 : 1, include.config.asValue()];
    // An output is the same for as long as it comes from the same unit.
    const dependency = [this, ...this.includes.map(({ config }) => config)]
      .flatMap((config) => blocksOf(config.body, root).map((block) => ({ config, block })))
      .find(({ block }) => block.labels[0]?.value === name);
    const origin = dependency?.config.argument(dependency.block.body, "config_path");
    return [
      2,
      unknown(`${root}.${origin ? signature(origin) : name}`, `${root}.${name} is known only to Terragrunt`, at),
    ];
  }

  #local(name: string, at: Span): Value {
    const [block] = blocksOf(this.body, "locals").filter(({ body }) => attributeOf(body, name));
    const value = this.#locals.get(name) ?? (block && this.argument(block.body, name));
    if (value) this.#locals.set(name, value);
    return value ?? failure(`local.${name} is not declared`, at);
  }
}
