import { Obstacle } from "../edit/intent.ts";
import { hclString } from "../edit/write-value.ts";
import type { Attribute, Expression } from "../syntax/hcl/ast.ts";
import { parseHcl } from "../syntax/hcl/parse.ts";
import type { Primitive } from "../value/value.ts";

const LONGEST = 4000;

/** An expression on its way into the root module. It is written only when asked, so a part can be taken from it first. */
export interface Term {
  /** One line of HCL. Throws an `Obstacle` if it needs something that the root module cannot see. */
  write(): string;
  readonly constant?: Primitive | undefined;
  /** A shorter way to one of its parts, which also leaves out parts that cannot be written. */
  at?(key: Term): Term | undefined;
  /** Undefined where that depends on the inputs. */
  has?(name: string): boolean | undefined;
  /** A simpler collection with the same keys, and how an element is made from one of that. */
  readonly loop?: Iteration | undefined;
  /** A collection with the same keys and none of the values. */
  keys?(): string;
}

export interface Iteration {
  readonly over: Term;
  element(key: Term, value: Term): Term;
}

export function written(write: () => string): Term {
  return {
    write() {
      const text = write();
      if (text.length > LONGEST) throw TOO_INVOLVED;
      return text;
    },
  };
}

export const TOO_INVOLVED: Obstacle = new Obstacle("an expression that is too long to repeat");

export function named(text: string): Term {
  return { write: () => text };
}

export function constant(value: Primitive): Term {
  return { constant: value, write: () => (typeof value === "string" ? hclString(value) : String(value)) };
}

export function partOf(term: Term, key: Term | string): Term {
  const index = typeof key === "string" ? constant(key) : key;
  const isName = typeof index.constant === "string" && isIdentifier(index.constant);
  return term.at?.(index) ?? written(() => operand(term) + (isName ? `.${index.constant}` : `[${index.write()}]`));
}

export function isIdentifier(text: string): boolean {
  return /^[a-zA-Z_][\w-]*$/.test(text);
}

export function iterationOf(term: Term): Iteration {
  return term.loop ?? { over: term, element: (_, value) => value };
}

/** In parentheses, if an operator or a step after it would bind to a part of it. */
export function operand(term: Term): string {
  const text = term.write();
  return /^(binary|conditional|splat|unary)$/.test(parsed(text).kind) ? `(${text})` : text;
}

/** As a part of a quoted string. */
export function interpolated(term: Term): string {
  const text = term.write();
  const { kind } = parsed(text);
  const spaced = text.replace(/^\{/, " {").replace(/\}$/, "} ");
  // Beside a brace of the next part, a sign at the end would open an interpolation.
  return kind === "template" && !/[$%]"$/.test(text) ? text.slice(1, -1) : `\${${spaced}}`;
}

/** `terraform fmt` takes `in (` and `if [` for a call and an index. */
export function afterKeyword(keyword: "in" | "if", text: string): string {
  return keyword + (text.startsWith("(") || (keyword === "if" && text.startsWith("[")) ? "" : " ") + text;
}

function parsed(text: string): Expression {
  return (parseHcl(`a = ${text}\n`).body.items[0] as Attribute).value;
}
