import { Obstacle } from "../edit/intent.ts";
import { hclString } from "../edit/write-value.ts";
import type { Expression, ExpressionOf, Loop, TemplatePart } from "../syntax/hcl/ast.ts";
import { SPLAT_ITEM } from "../syntax/hcl/ast.ts";
import { constantOf } from "../syntax/hcl/query.ts";
import { code } from "../text/markdown.ts";
import type { Term } from "./term.ts";
import {
  afterKeyword,
  constant,
  interpolated,
  isIdentifier,
  iterationOf,
  named,
  operand,
  partOf,
  TOO_INVOLVED,
  written,
} from "./term.ts";

export type Names = ReadonlyMap<string, Term>;

/** What a name stands for that no loop of the expression binds. */
export type Resolve = (name: string) => Term;

const NEW_IN_EVERY_RUN = /^(core::)?(bcrypt|plantimestamp|timestamp|uuid)$/;
const ITEM = "item";

/** An expression with each of its free names resolved. Comments, heredocs and line breaks do not survive. */
export function termOf(node: Expression, resolve: Resolve): Term {
  const inner = (it: Expression): Term => termOf(it, resolve);
  const value = constantOf(node);
  if (value !== undefined) return constant(value);
  switch (node.kind) {
    case "literal":
      return constant(node.value);
    case "variable":
      return resolve(node.name);
    case "parentheses":
      return inner(node.inner);
    case "member":
      return partOf(inner(node.target), node.name);
    case "index":
      return partOf(inner(node.target), inner(node.key));
    case "template": {
      const [only, second] = node.parts;
      if (only?.kind === "interpolation" && !second) return inner(only.value);
      return written(() => `"${templateText(node.parts, resolve)}"`);
    }
    case "splat":
      return splat(node, resolve);
    case "call":
      return call(node, node.args.map(inner));
    case "tuple":
      return written(() => `[${node.items.map((it) => inner(it).write()).join(", ")}]`);
    case "object":
      return object(node.items.map(({ key, value }) => [inner(key), () => inner(value)]));
    case "for":
      return comprehension(node, resolve);
    case "unary":
      return written(() => node.operator + operand(inner(node.operand)));
    case "binary":
      return written(() => `${side(node.left, resolve)} ${node.operator} ${side(node.right, resolve)}`);
    case "conditional":
      return written(
        () => `${side(node.condition, resolve)} ? ${side(node.whenTrue, resolve)} : ${side(node.whenFalse, resolve)}`,
      );
  }
}

export function binding(names: Names, resolve: Resolve): Resolve {
  return (name) => names.get(name) ?? resolve(name);
}

export function object(items: readonly (readonly [key: Term, value: () => Term])[]): Term {
  const isPlain = items.every(([key]) => key.constant !== undefined);
  const find = (name: unknown): (() => Term) | undefined =>
    isPlain ? items.findLast(([key]) => String(key.constant) === String(name))?.[1] : undefined;
  const keyText = (key: Term): string => {
    if (typeof key.constant !== "string") return `(${key.write()})`;
    return isIdentifier(key.constant) && key.constant !== "for" ? key.constant : key.write();
  };
  return {
    ...written(() =>
      items.length === 0
        ? "{}"
        : `{ ${items.map(([key, value]) => `${keyText(key)} = ${value().write()}`).join(", ")} }`,
    ),
    at: (key) => (key.constant === undefined ? undefined : find(key.constant)?.()),
    has: (name) => (isPlain ? find(name) !== undefined : undefined),
    ...(isPlain && { keys: () => `toset([${items.map(([key]) => hclString(String(key.constant))).join(", ")}])` }),
  };
}

/** An operator that the author wrote without parentheses needs none now. */
function side(node: Expression, resolve: Resolve): string {
  const term = termOf(node, resolve);
  return /^(binary|conditional|unary)$/.test(node.kind) ? term.write() : operand(term);
}

function templateText(parts: readonly TemplatePart[], resolve: Resolve): string {
  const textOf = (part: TemplatePart): string => {
    if (part.kind === "text") return interpolated(constant(part.value));
    if (part.kind === "interpolation") return interpolated(termOf(part.value, resolve));
    if (part.kind === "if")
      return `%{${afterKeyword("if", termOf(part.condition, resolve).write())}}${templateText(part.whenTrue, resolve)}%{else}${templateText(part.whenFalse, resolve)}%{endif}`;
    const [head, inLoop] = loopOf(part, resolve);
    return `%{${head}}${templateText(part.body, inLoop)}%{endfor}`;
  };
  return parts.map(textOf).join("");
}

function loopOf({ keyName, valueName, collection }: Loop, resolve: Resolve): [head: string, inLoop: Resolve] {
  const source = termOf(collection, resolve);
  const { over, element } = iterationOf(source);
  const key = keyName ?? `${valueName}_key`;
  const names = new Map([
    [key, named(key)],
    [valueName, element(named(key), named(valueName))],
  ]);
  const variables = keyName || source.loop ? `${key}, ${valueName}` : valueName;
  return [`for ${variables} ${afterKeyword("in", over.write())}`, binding(names, resolve)];
}

function comprehension(node: ExpressionOf<"for">, resolve: Resolve): Term {
  const { key, filter, grouped } = node;
  const text = (value: Expression): string => {
    const [head, inLoop] = loopOf(node, resolve);
    const write = (it: Expression): string => termOf(it, inLoop).write();
    const end = `${write(value)}${grouped ? "..." : ""}${filter ? ` ${afterKeyword("if", write(filter))}` : ""}`;
    return key ? `{ ${head} : ${write(key)} => ${end} }` : `[${head} : ${end}]`;
  };
  return {
    ...written(() => text(node.value)),
    ...(key && { keys: () => text({ ...key, kind: "literal", value: true }) }),
  };
}

function splat({ target, each }: ExpressionOf<"splat">, resolve: Resolve): Term {
  const source = termOf(target, resolve);
  const applied = (item: Term): string => termOf(each, binding(new Map([[SPLAT_ITEM, item]]), resolve)).write();
  return written(() => {
    if (source.loop) {
      const element = source.loop.element(named("item_key"), named(ITEM));
      return `[for item_key, ${ITEM} ${afterKeyword("in", source.loop.over.write())} : ${applied(element)}]`;
    }
    const steps = applied(named(ITEM));
    if (!steps.startsWith(ITEM)) throw TOO_INVOLVED;
    return `${operand(source)}[*]${steps.slice(ITEM.length)}`;
  });
}

function call({ name, spread }: ExpressionOf<"call">, args: readonly Term[]): Term {
  const whole = written(() => {
    if (NEW_IN_EVERY_RUN.test(name) || name.startsWith("provider::")) throw new Obstacle(code(`${name}()`));
    const texts = args.map((it) => (name === "length" ? iterationOf(it).over : it).write());
    return `${name}(${texts.join(", ")}${spread ? "..." : ""})`;
  });
  if (name !== "merge" || spread) return whole;
  return { ...whole, at: (key) => (typeof key.constant === "string" ? merged(args, key.constant) : undefined) };
}

/** Modules often lay a variable over a large map of defaults, of which only one is needed. */
function merged(maps: readonly Term[], name: string): Term | undefined {
  const last = maps.findLastIndex((it) => it.has?.(name) !== false);
  const map = maps[last];
  if (!map) return undefined;
  const earlier = map.has?.(name) ? undefined : merged(maps.slice(0, last), name);
  return earlier ? written(() => `try(${partOf(map, name).write()}, ${earlier.write()})`) : partOf(map, name);
}
