import type { Expression, ObjectItem } from "../syntax/hcl/ast.ts";
import { operandsOf } from "../syntax/hcl/operands.ts";
import { constantOf } from "../syntax/hcl/query.ts";
import type { Resolve } from "./syntax-term.ts";
import { object, termOf } from "./syntax-term.ts";
import type { Term } from "./term.ts";
import { afterKeyword, constant, named, operand, partOf, TOO_INVOLVED, written } from "./term.ts";

/** What a module's variable makes of the value that it is given: sets, and the defaults of `optional`. */
export function typed(given: Term, type: Expression | undefined, resolve: Resolve): Term {
  const [inner] = type?.kind === "call" ? type.args : [];
  if (type?.kind !== "call" || !inner || given.constant === null) return given;
  if (type.name === "set" && !changes(inner)) {
    return written(() => {
      const text = given.write();
      return /^toset\([^()]*\)$/.test(text) ? text : `toset(${text})`;
    });
  }
  if (!changes(type)) return given;
  if (type.name === "object" && inner.kind === "object") return typedObject(given, inner.items, resolve);
  const element = (_: Term, value: Term): Term => typed(value, inner, resolve);
  const whole = written(() => {
    if (!/^(list|map|set)$/.test(type.name)) throw TOO_INVOLVED;
    const [head, value] = [`for it_key, it ${afterKeyword("in", given.write())}`, element(given, named("it")).write()];
    if (type.name === "map") return `{ ${head} : it_key => ${value} }`;
    return type.name === "set" ? `toset([${head} : ${value}])` : `[${head} : ${value}]`;
  });
  if (!/^(list|map)$/.test(type.name)) return whole;
  return { ...whole, at: (key) => element(key, partOf(given, key)), loop: { over: given, element } };
}

export function orDefault(given: Term, fallback: Term): Term {
  if (given.constant !== undefined) return given.constant === null ? fallback : given;
  if (fallback.constant === null) return given;
  // The two results of a conditional must have one type, which an object and `{}` have not.
  return written(() =>
    fallback.constant === undefined
      ? `[for it in [${given.write()}, ${fallback.write()}] : it if it != null][0]`
      : `${operand(given)} == null ? ${fallback.write()} : ${operand(given)}`,
  );
}

function changes(type: Expression): boolean {
  return (
    (type.kind === "call" && /^(optional|set)$/.test(type.name)) ||
    operandsOf(type).some(({ expression }) => changes(expression))
  );
}

function typedObject(given: Term, attributes: readonly ObjectItem[], resolve: Resolve): Term {
  const attribute = (name: string, declared: Expression): Term => {
    if (declared.kind !== "call" || declared.name !== "optional") return typed(partOf(given, name), declared, resolve);
    const [type, fallback] = declared.args;
    const has = given.has?.(name);
    const value =
      has === false
        ? constant(null)
        : has
          ? partOf(given, name)
          : written(() => `try(${partOf(given, name).write()}, null)`);
    return typed(fallback ? orDefault(value, termOf(fallback, resolve)) : value, type, resolve);
  };
  const filled = object(
    attributes.map(({ key, value }) => [termOf(key, resolve), () => attribute(String(constantOf(key)), value)]),
  );
  return given.has ? filled : { ...filled, ...written(() => `${operand(given)} == null ? null : ${filled.write()}`) };
}
