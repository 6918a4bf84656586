import { posix } from "node:path";
import { LimitError } from "../limits.ts";
import type { SourceFile, Span } from "../source/file.ts";
import { joinInside } from "../source/snapshot.ts";
import type { Attribute } from "../syntax/hcl/ast.ts";
import { constantOf } from "../syntax/hcl/query.ts";
import { varying } from "../value/input.ts";
import { unknown } from "../value/unknown.ts";
import { asString, assume, isNull, type MapValue, map, scalar, type Value } from "../value/value.ts";
import { Address } from "./address.ts";
import { evaluate } from "./evaluate.ts";
import { evaluateResource } from "./evaluate-body.ts";
import {
  argumentOf,
  type Declaration,
  dataBlock,
  isSensitiveVariable,
  type Located,
  type Module,
  spanOf,
} from "./module.ts";
import { gather, type Instance, keyOf, type Repetition, repetitionOf } from "./repetition.ts";
import { type Run, VIRTUAL_ROOT } from "./run.ts";
import type { References, Scope } from "./scope.ts";
import { WORKSPACE } from "./selectors.ts";
import { sourcesDigest } from "./sources-digest.ts";
import { convert } from "./types.ts";

/** How a child module came to be. */
export interface Caller {
  readonly parent: ModuleInstance;
  readonly name: string;
  readonly declaration: Declaration;
  readonly instance: Instance;
}

export interface Expansion<T> {
  readonly repetition: Repetition;
  /** One for each of its instances. */
  readonly values: readonly T[];
}

const IN_PROGRESS = Symbol("in progress");

/** A module with its inputs. Everything in it is evaluated when first asked for, and once. */
export class ModuleInstance implements References {
  readonly address: Address;
  /** Empty for the root, else such as `module.app["eu"].` */
  readonly prefix: string;
  readonly #results = new Map<string, unknown>();

  constructor(
    readonly run: Run,
    readonly module: Module,
    readonly caller?: Caller,
  ) {
    this.address = caller ? caller.parent.address.child("module", caller.name, keyOf(caller.instance)) : Address.ROOT;
    this.prefix = caller ? `${this.address}.` : "";
  }

  /** From the root's call down to this module's own. */
  get callers(): Caller[] {
    return this.caller ? [...this.caller.parent.callers, this.caller] : [];
  }

  scopeIn(file: SourceFile): Scope {
    return { run: this.run, file, references: this };
  }

  resolve([root = "", name = "", third, fourth]: readonly string[], at: Span): readonly [number, Value] {
    if (root === "var") {
      const input = {
        name: `var.${name}`,
        depth: this.address.steps.length,
        isSensitive: isSensitiveVariable(this.module.variables.get(name)),
      };
      return [2, this.#once(input.name, () => varying(this.#variable(name, at), input))];
    }
    if (root === "local") return [2, this.#local(name, at)];
    if (`${root}.${name}` === WORKSPACE) return [2, this.#workspace(at)];
    if (root === "path") return [2, this.#path(name, at)];
    if (root === "module") return this.#moduleReference(name, third, at);
    const data = root === "data" ? this.data(name, third ?? "") : undefined;
    if (data) return [3, data];
    if (root === "data" || root === "ephemeral") return [3, this.#external(`${root}.${name}.${third}`, fourth, at)];
    const address = `${root}.${name}`;
    const declaration = this.module.resources.get(address);
    const attributesOf = this.run.readBack(root);
    if (!declaration || !attributesOf) return [2, this.#external(address, third, at)];
    const { repetition, values } = this.resource(address, declaration);
    return [2, gather(repetition, values.map(attributesOf), declaration)];
  }

  resource(address: string, declaration: Declaration): Expansion<MapValue> {
    return this.#once(address, () => {
      const repetition = repetitionOf(declaration, this.scopeIn(declaration[0].file));
      return { repetition, values: repetition.instances.map(({ scope }) => evaluateResource(declaration, scope)) };
    });
  }

  /** Undefined for a data source that only Terraform can read. */
  data(type: string, name: string): Value | undefined {
    const read = this.run.readData(type);
    const block = read && dataBlock(this.module, `data.${type}.${name}`);
    if (!block) return undefined;
    return this.#once(`data.${type}.${name}`, () => {
      const repetition = repetitionOf([block], this.scopeIn(block.file));
      const values = repetition.instances.map(({ scope }) =>
        read(evaluateResource([block], scope), { at: spanOf(block), scope }),
      );
      return gather(repetition, values, [block]);
    });
  }

  calledModule(name: string): Module | undefined {
    const declaration = this.module.calls.get(name);
    const argument = declaration && argumentOf(declaration, "source");
    // OpenTofu, and Terraform from 1.15, let a source be built from locals and variables.
    const source =
      argument &&
      (constantOf(argument.node.value) ?? this.#once(`source.${name}`, () => asString(this.#evaluate(argument)) ?? ""));
    const directory =
      typeof source === "string" && /^\.\.?(\/|$)/.test(source) ? joinInside(this.module.directory, source) : undefined;
    const called = directory === undefined ? undefined : this.run.module(directory);
    if (called && declaration) this.run.called.set(declaration[0].node, called);
    return called;
  }

  /** Undefined for a module that is not in the tree. */
  children(name: string): Expansion<ModuleInstance> | undefined {
    const [declaration, module] = [this.module.calls.get(name), this.calledModule(name)];
    if (!declaration || !module) return undefined;
    if (module === this.module || this.callers.some(({ parent }) => parent.module === module)) {
      throw new LimitError(`module.${name} is in a cycle of modules that call each other`);
    }
    return this.#once(`module.${name}`, () => {
      const repetition = repetitionOf(declaration, this.scopeIn(declaration[0].file));
      this.run.spend(repetition.instances.length * 100);
      const child = (instance: Instance): ModuleInstance =>
        new ModuleInstance(this.run, module, { parent: this, name, declaration, instance });
      return { repetition, values: repetition.instances.map(child) };
    });
  }

  #variable(name: string, at: Span): Value {
    const declaration = this.module.variables.get(name);
    const argument = (key: string): Located<Attribute> | undefined => declaration && argumentOf(declaration, key);
    const [type, fallback] = [argument("type"), argument("default")];
    let value = this.#given(name, at);
    if (!value || (isNull(value) && constantOf(argument("nullable")?.node.value) === false)) {
      const preset = fallback && this.#evaluate(fallback);
      if (!preset) return this.#open(name, unknown(`${this.prefix}var.${name}`, `var.${name} has no value`, at));
      // Only the variables of a root module can be set from outside.
      value = this.caller ? assume(preset, value?.assumed) : this.#open(name, assume(preset, `var.${name}`));
    }
    return type
      ? convert(value, type.node.value, (expression) => evaluate(expression, this.scopeIn(type.file)))
      : value;
  }

  #given(name: string, at: Span): Value | undefined {
    const { caller, run } = this;
    const chosen = run.setup.chosen?.get(`var.${name}`);
    if (!caller) return run.assignment(name)?.value ?? (chosen === undefined ? undefined : scalar(chosen, at));
    const given = argumentOf(caller.declaration, name);
    return given && evaluate(given.node.value, { ...caller.instance.scope, file: given.file });
  }

  /** A string that the run leaves open may be what the text tells its environments by. */
  #open(name: string, value: Value): Value {
    const isText = value.kind === "unknown" || (value.kind === "scalar" && typeof value.value === "string");
    const isSelector = isText && !this.caller && !isSensitiveVariable(this.module.variables.get(name));
    return isSelector ? { ...value, selector: `var.${name}` } : value;
  }

  #workspace(at: Span): Value {
    const { workspace, chosen } = this.run.setup;
    const name = workspace ?? chosen?.get(WORKSPACE);
    const open = { ...unknown(WORKSPACE, `${WORKSPACE} is known only to Terraform`, at), selector: WORKSPACE };
    return varying(name === undefined ? open : scalar(name, at), { name: WORKSPACE, depth: 0 });
  }

  #local(name: string, at: Span): Value {
    const local = this.module.locals.get(name);
    if (!local) return unknown(`local.${name}`, `local.${name} is not declared`, at);
    return this.#once(`local.${name}`, () => this.#evaluate(local));
  }

  #path(name: string, at: Span): Value {
    if (name === "cwd") return scalar(posix.join(VIRTUAL_ROOT, this.run.directory), at);
    const path = name === "module" ? posix.relative(`/${this.run.directory}`, `/${this.module.directory}`) : "";
    return scalar(path || ".", at);
  }

  #moduleReference(name: string, output: string | undefined, at: Span): readonly [number, Value] {
    const [declaration, children] = [this.module.calls.get(name), this.children(name)];
    if (!declaration || !children) {
      return [2, unknown(this.#identityOf(`module.${name}`, undefined), `module.${name} is not in the repository`, at)];
    }
    const [only] = children.values;
    // Two modules may feed each other through different outputs, so only the one that is asked for is evaluated.
    if (output !== undefined && only && !children.repetition.by) return [3, only.#output(output, at)];
    const outputsOf = (child: ModuleInstance): Value =>
      map(
        Array.from(child.module.outputs.keys(), (key) => [key, child.#output(key, at)]),
        at,
      );
    return [2, gather(children.repetition, children.values.map(outputsOf), declaration)];
  }

  #output(name: string, at: Span): Value {
    const declaration = this.module.outputs.get(name);
    const value = declaration && argumentOf(declaration, "value");
    if (!value) return unknown(`${this.prefix}${name}`, `${this.prefix}${name} is not declared`, at);
    return this.#once(`output.${name}`, () => this.#evaluate(value));
  }

  #external(address: string, attribute: string | undefined, at: Span): Value {
    return unknown(this.#identityOf(address, attribute), `${address} is known only to Terraform`, at);
  }

  #identityOf(address: string, attribute: string | undefined): string {
    const sources = this.run.comparesSides ? sourcesDigest(this, address, attribute) : undefined;
    return this.prefix + address + (sources ?? "");
  }

  #evaluate({ file, node }: Located<Attribute>): Value {
    return evaluate(node.value, this.scopeIn(file));
  }

  #once<T>(name: string, compute: () => T): T {
    const earlier = this.#results.get(name);
    if (earlier === IN_PROGRESS) throw new LimitError(`${name} is in a cycle of references`);
    if (earlier instanceof LimitError) throw earlier;
    if (earlier !== undefined) return earlier as T;
    this.#results.set(name, IN_PROGRESS);
    try {
      const result = compute();
      this.#results.set(name, result);
      return result;
    } catch (error) {
      this.#results.set(name, error);
      throw error;
    }
  }
}

/** How each call on the way from the root repeats, and last a block of the module itself. */
export function repetitionsDownTo({ callers }: ModuleInstance, own: Repetition): Repetition[] {
  return [...callers.flatMap(({ parent, name }) => parent.children(name)?.repetition ?? []), own];
}

/** The module of a call, standing for any of its instances. Undefined if it is not in the tree, or in a cycle of calls. */
export function anyCallOf(parent: ModuleInstance, name: string): ModuleInstance | undefined {
  const [declaration, module] = [parent.module.calls.get(name), parent.run.bounded(() => parent.calledModule(name))];
  if (!declaration || !module || module instanceof LimitError) return undefined;
  if (module === parent.module || parent.callers.some((it) => it.parent.module === module)) return undefined;
  const instance = { key: undefined, scope: parent.scopeIn(declaration[0].file) };
  return new ModuleInstance(parent.run, module, { parent, name, declaration, instance });
}
