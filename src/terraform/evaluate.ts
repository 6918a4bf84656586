import type { Span } from "../source/file.ts";
import { type Expression, type ExpressionOf, SPLAT_ITEM } from "../syntax/hcl/ast.ts";
import { constantOf } from "../syntax/hcl/query.ts";
import type { Input } from "../value/input.ts";
import { outermost, varying } from "../value/input.ts";
import { failure, inputIn, isFailure, unknownResult } from "../value/unknown.ts";
import {
  asBoolean,
  asString,
  assume,
  type Entry,
  type Field,
  isNull,
  list,
  scalar,
  type Unknown,
  type Value,
} from "../value/value.ts";
import { member } from "./access.ts";
import { evaluateCall } from "./evaluate-call.ts";
import { evaluateFor } from "./evaluate-for.ts";
import { evaluateTemplate } from "./evaluate-template.ts";
import { applyBinary, applyUnary } from "./operators.ts";
import { bind, boundValue, type Scope } from "./scope.ts";
import { unifier } from "./unify.ts";

/** Never fails: what cannot be worked out is unknown. Only a limit throws. */
export function evaluate(expression: Expression, scope: Scope): Value {
  scope.run.enter();
  const value = evaluateByKind(expression, scope, scope.file.span(expression));
  scope.run.leave();
  return value;
}

function evaluateByKind(expression: Expression, scope: Scope, at: Span): Value {
  switch (expression.kind) {
    case "literal":
      return scalar(expression.value, at);
    case "template":
      return evaluateTemplate(expression, scope);
    case "variable":
    case "member":
      return evaluateNames(expression, scope, at);
    case "index": {
      const [target, key] = [evaluate(expression.target, scope), evaluate(expression.key, scope)];
      return scope.run.selectors.index(expression, target, key)
        ? varying(failure("the key is none of those that the map has", at), inputIn(key))
        : member(target, key, at);
    }
    case "splat":
      return evaluateSplat(expression, scope, at);
    case "call":
      return evaluateCall(expression, scope);
    case "tuple":
      return list(
        expression.items.map((item) => evaluate(item, scope)),
        at,
      );
    case "object":
      return evaluateObject(expression, scope, at);
    case "for":
      return evaluateFor(expression, scope);
    case "parentheses":
      return evaluate(expression.inner, scope);
    case "unary": {
      const operand = evaluate(expression.operand, scope);
      return varying(applyUnary(expression.operator, operand, at), operand.variesWith);
    }
    case "binary": {
      const [left, right] = [evaluate(expression.left, scope), evaluate(expression.right, scope)];
      const { operator } = expression;
      // What a loop variable runs through are items to filter, and no names of environments.
      const isNot = (subject: Value, option: Value, written: Expression): boolean =>
        written.kind !== "variable" && scope.run.selectors.isNoneOf(subject, [option]);
      const differs =
        /^[=!]=$/.test(operator) && (isNot(left, right, expression.right) || isNot(right, left, expression.left));
      const result = differs ? scalar(operator === "!=", at) : applyBinary(operator, left, right, at);
      return varying(result, inputIn(left), inputIn(right));
    }
    case "conditional":
      return evaluateConditional(expression, scope, at);
  }
}

/** A run of dotted names is taken whole, as the first two or three may be one reference. */
function evaluateNames(expression: Expression, scope: Scope, at: Span): Value {
  const names: string[] = [];
  let root = expression;
  for (; root.kind === "member"; root = root.target) names.push(root.name);
  names.reverse();
  let value = root.kind === "variable" ? boundValue(scope, root.name) : evaluate(root, scope);
  if (!value) {
    if (root.kind === "variable") names.unshift(root.name);
    const [used, found] = scope.references?.resolve(names, at) ?? [1, failure(`${names[0]} is not defined`, at)];
    value = found;
    names.splice(0, used);
  }
  return names.reduce((target, name) => member(target, scalar(name, at), at), value);
}

function evaluateSplat({ target, each }: ExpressionOf<"splat">, scope: Scope, at: Span): Value {
  const source = evaluate(target, scope);
  const pick = (item: Value): Value => evaluate(each, bind(scope, SPLAT_ITEM, item));
  if (source.kind === "unknown") return source.failed ? source : unknownResult("splat", [pick(source)], at);
  const alone = isNull(source) ? [] : [source];
  const items = (source.kind === "list" ? source.items : alone).map(pick);
  const picked = { ...list(items, at), converted: source.kind === "list" && (source.converted ?? false) };
  return items.find(isFailure) ?? varying(assume(picked, source.assumed), source.variesWith);
}

function evaluateObject({ items }: ExpressionOf<"object">, scope: Scope, at: Span): Value {
  const fields = new Map<string, Field>();
  const { file } = scope;
  let rest: Unknown | undefined;
  let variesWith: Input | undefined;
  for (const item of items) {
    const [key, value] = [evaluate(item.key, scope), evaluate(item.value, scope)];
    const name = asString(key);
    if (key.variesWith) variesWith = outermost([variesWith, key.variesWith]);
    const entry: Entry = {
      form: "attribute",
      style: "hcl-object",
      span: file.span(item),
      key: file.span(item.key),
      value: file.span(item.value),
    };
    if (name === undefined) rest = unknownResult("entry", [key, value, ...(rest ? [rest] : [])], at);
    else fields.set(name, { value, entries: [entry] });
  }
  return { kind: "map", fields, rest, at, style: "hcl-object", variesWith };
}

function evaluateConditional(expression: ExpressionOf<"conditional">, scope: Scope, at: Span): Value {
  const condition = evaluate(expression.condition, scope);
  const choice = asBoolean(condition);
  if (choice !== undefined) {
    const [taken, other] = choice
      ? [expression.whenTrue, expression.whenFalse]
      : [expression.whenFalse, expression.whenTrue];
    const unified = unifier([scalar(constantOf(other) ?? null, at)]);
    return varying(assume(unified(evaluate(taken, scope)), condition.assumed), condition.variesWith);
  }
  if (isFailure(condition)) return condition;
  const branches = [evaluate(expression.whenTrue, scope), evaluate(expression.whenFalse, scope)];
  return varying(unknownResult("?", [condition, ...branches], at), condition.variesWith);
}
