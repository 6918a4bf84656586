import { posix } from "node:path";
import { Obstacle } from "../edit/intent.ts";
import { RELEASE_TYPE } from "../providers/helm/provider.ts";
import type { Expression } from "../syntax/hcl/ast.ts";
import { attributeOf, blocksOf, constantOf } from "../syntax/hcl/query.ts";
import type { Declaration } from "../terraform/module.ts";
import { argumentOf, dataBlock, isSensitiveVariable, lifecycleArgument, spanOf } from "../terraform/module.ts";
import { anyCallOf, type ModuleInstance } from "../terraform/module-instance.ts";
import { referencesThroughLocals } from "../terraform/references.ts";
import { code } from "../text/markdown.ts";
import type { Names } from "./syntax-term.ts";
import { binding, object, termOf } from "./syntax-term.ts";
import type { Term } from "./term.ts";
import { afterKeyword, constant, iterationOf, named, operand, partOf, TOO_INVOLVED, written } from "./term.ts";
import { orDefault, typed } from "./typed-term.ts";

const MOST_REFERENCES = 300;

/** A module on the way from the root, with what `each` and `count` stand for in its call. */
export interface Frame {
  readonly instance: ModuleInstance;
  readonly outer?: { readonly frame: Frame; readonly names: Names };
}

/** How a block repeats. */
export interface Repeat {
  readonly by: "count" | "for_each" | "enabled";
  /** A collection with the keys of its instances. */
  readonly over: Term;
  names(key: Term, value: Term): Names;
}

const NO_NAMES: Names = new Map();

/** Writes the expressions of a root module's children as the root itself would have to write them. */
export class Translator {
  /** Something that it has written is made from a sensitive variable. */
  isSensitive = false;
  #references = 0;
  #loops = 0;

  /** With `isCalledElsewhere`, the top module has a caller that is not known, and only its variables can be named. */
  constructor(private readonly isCalledElsewhere = false) {}

  term(node: Expression, frame: Frame, names: Names): Term {
    return termOf(
      node,
      binding(names, (root) => this.#root(root, frame)),
    );
  }

  repeatOf(declaration: Declaration, frame: Frame): Repeat | undefined {
    const [count, forEach] = ["count", "for_each"].map((it) => argumentOf(declaration, it));
    const argument = count ?? forEach ?? lifecycleArgument(declaration, "enabled");
    if (!argument) return undefined;
    const term = this.term(argument.node.value, frame, NO_NAMES);
    if (count) {
      const over = written(() => `range(${term.write()})`);
      return { by: "count", over, names: (_, index) => new Map([["count", fields({ index })]]) };
    }
    if (!forEach)
      return { by: "enabled", over: written(() => `range(${operand(term)} ? 1 : 0)`), names: () => NO_NAMES };
    const { over, element } = iterationOf(term);
    return {
      by: "for_each",
      over,
      names: (key, value) => new Map([["each", fields({ key, value: element(key, value) })]]),
    };
  }

  /** An argument of a block's `metadata`. Undefined if it has none. */
  metadata(declaration: Declaration, name: string, frame: Frame, names: Names): Term | undefined {
    const block = declaration.flatMap(({ node }) => blocksOf(node.body, "metadata")).at(-1);
    if (!block) throw new Obstacle("a `metadata` block that is not written out");
    const argument = attributeOf(block.body, name);
    return argument && this.term(argument.value, frame, names);
  }

  #root(root: string, frame: Frame): Term {
    if (root === "terraform") return named(root);
    const { module } = frame.instance;
    const member = (name: string): Term | undefined => {
      if (++this.#references > MOST_REFERENCES) throw TOO_INVOLVED;
      if (root === "var") return this.#variable(name, frame);
      if (root === "local") return this.#local(name, frame);
      if (root === "path") return this.#path(name, frame);
      if (root === "module") return this.#call(name, frame);
      if (root !== "data") return this.#resource(`${root}.${name}`, module.resources.get(`${root}.${name}`), frame);
      return members(
        (label) => {
          const block = dataBlock(module, `data.${name}.${label}`);
          return this.#resource(`data.${name}.${label}`, block && [block], frame);
        },
        this.#asItIs(`data.${name}`, frame),
      );
    };
    return members(member, this.#asItIs(root, frame));
  }

  #isRoot({ outer }: Frame): boolean {
    return !outer && !this.isCalledElsewhere;
  }

  #asItIs(address: string, frame: Frame): Term {
    return written(() => {
      if (this.#isRoot(frame)) return address;
      throw new Obstacle(`${code(address)}, which only its own module can see`);
    });
  }

  #variable(name: string, frame: Frame): Term {
    const { instance, outer } = frame;
    const declaration = instance.module.variables.get(name);
    this.isSensitive ||= isSensitiveVariable(declaration);
    if (!outer || !instance.caller) return named(`var.${name}`);
    if (!declaration) throw new Obstacle(`${code(`var.${name}`)}, which is not declared`);
    const [type, fallback, nullable] = ["type", "default", "nullable"].map(
      (it) => argumentOf(declaration, it)?.node.value,
    );
    const argument = argumentOf(instance.caller.declaration, name);
    const given = argument && this.term(argument.node.value, outer.frame, outer.names);
    const preset = fallback && this.term(fallback, frame, NO_NAMES);
    const value = given && preset && constantOf(nullable) === false ? orDefault(given, preset) : (given ?? preset);
    if (!value) throw new Obstacle(`${code(`var.${name}`)}, which its call does not set`);
    return typed(value, type, (root) => this.#root(root, frame));
  }

  #local(name: string, frame: Frame): Term | undefined {
    const { module } = frame.instance;
    const local = module.locals.get(name);
    if (!local) return undefined;
    if (!this.#isRoot(frame)) return this.term(local.node.value, frame, NO_NAMES);
    this.isSensitive ||= referencesThroughLocals(module, spanOf(local)).some(
      ({ target }) =>
        target.startsWith("var.") && isSensitiveVariable(module.variables.get(target.slice("var.".length))),
    );
    return undefined;
  }

  #path(name: string, { instance: { run, module }, outer }: Frame): Term | undefined {
    if (name !== "module") return named(`path.${name}`);
    const path = posix.relative(`/${run.directory}`, `/${module.directory}`);
    return outer && !this.isCalledElsewhere ? constant(path) : undefined;
  }

  #call(name: string, frame: Frame): Term | undefined {
    const instance = this.#isRoot(frame) ? undefined : anyCallOf(frame.instance, name);
    const whole = this.#asItIs(`module.${name}`, frame);
    if (!instance?.caller) return whole;
    return this.#instances(instance.caller.declaration, frame, whole, (names) =>
      members((output) => {
        const declaration = instance.module.outputs.get(output);
        const value = declaration && argumentOf(declaration, "value");
        return value && this.term(value.node.value, { instance, outer: { frame, names } }, NO_NAMES);
      }, whole),
    );
  }

  /** The name that an object is given is the name that it has, so that can be written without the object. */
  #resource(address: string, declaration: Declaration | undefined, frame: Frame): Term {
    const whole = this.#asItIs(address, frame);
    const type = address.split(".").at(-2) ?? "";
    if (!declaration || (this.#isRoot(frame) && this.repeatOf(declaration, frame))) return whole;
    return this.#instances(declaration, frame, whole, (names) => {
      const inMetadata = (field: string): Term | undefined =>
        /^(name|namespace)$/.test(field) ? this.metadata(declaration, field, frame, names) : undefined;
      return members((attribute) => {
        const argument =
          type === RELEASE_TYPE && /^(name|namespace)$/.test(attribute) && argumentOf(declaration, attribute);
        if (argument) return this.term(argument.node.value, frame, names);
        if (attribute === "id" && /^kubernetes_namespace(_v1)?$/.test(type)) return inMetadata("name");
        if (attribute !== "metadata" || !type.startsWith("kubernetes_")) return undefined;
        const list = partOf(whole, attribute);
        return { ...list, at: (index) => members(inMetadata, partOf(list, index)) };
      }, whole);
    });
  }

  /** An instance is picked from all of them, so that a key which is not there fails as it does in the module. */
  #instances(declaration: Declaration, frame: Frame, whole: Term, one: (names: Names) => Term): Term {
    const repeat = this.repeatOf(declaration, frame);
    if (!repeat) return one(NO_NAMES);
    if (repeat.by === "enabled") return whole;
    const element = (key: Term, value: Term): Term => one(repeat.names(key, value));
    const picked = (index: Term, select: (instance: Term) => Term): Term => ({
      ...written(() => {
        const [key, value] = [`each_key_${++this.#loops}`, `each_value_${this.#loops}`];
        const part = select(element(named(key), named(value))).write();
        return `{ for ${key}, ${value} ${afterKeyword("in", repeat.over.write())} : ${key} => ${part} }[${index.write()}]`;
      }),
      at: (step) => picked(index, (it) => partOf(select(it), step)),
    });
    return { ...whole, at: (index) => picked(index, (it) => it), loop: { over: repeat.over, element } };
  }
}

function members(find: (name: string) => Term | undefined, whole: Term): Term {
  return { ...whole, at: ({ constant: name }) => (typeof name === "string" ? find(name) : undefined) };
}

function fields(terms: Readonly<Record<string, Term>>): Term {
  return object(Object.entries(terms).map(([name, term]) => [constant(name), () => term]));
}
