import { type Span, textOf } from "../source/file.ts";
import type { ExpressionOf, TemplatePart } from "../syntax/hcl/ast.ts";
import { constantOf } from "../syntax/hcl/query.ts";
import type { Input } from "../value/input.ts";
import { outermost, varying } from "../value/input.ts";
import { fromText, joinTexts, type Text, textAt, toText } from "../value/text.ts";
import { failure, isFailure, unknown, unknownResult } from "../value/unknown.ts";
import { asBoolean, assume, isNull, scalar, type Unknown, type Value } from "../value/value.ts";
import { elementsOf } from "./access.ts";
import { evaluate } from "./evaluate.ts";
import { anyElement, bindElement } from "./evaluate-for.ts";
import { isTerraformText } from "./files.ts";
import { fillingsOf, namesAPlace } from "./path-fillings.ts";
import type { Scope } from "./scope.ts";

/** An unknown interpolation leaves a hole, so the rest of a YAML template can still be read. */
export function evaluateTemplate(template: ExpressionOf<"template">, scope: Scope): Value {
  const at = scope.file.span(template);
  const [first] = template.parts;
  if (template.parts.length === 1 && first?.kind === "interpolation") return evaluate(first.value, scope);
  const constant = template.heredoc ? undefined : constantOf(template);
  if (constant !== undefined) return scalar(constant, at);
  const value = render(template.parts, scope, at);
  return template.heredoc || value.kind !== "scalar" ? value : { ...value, pieces: undefined };
}

/** The stretches of a template so far, and the inputs that gave or chose them. */
interface Rendering {
  readonly texts: Text[];
  readonly inputs: (Input | undefined)[];
  /** The selectors that it prints, by their place among the texts. */
  readonly selectors: Map<number, Value>;
}

function render(parts: readonly TemplatePart[], scope: Scope, at: Span): Value {
  const rendering: Rendering = { texts: [], inputs: [], selectors: new Map() };
  const stopped = append(rendering, parts, scope, at);
  if (stopped) return stopped.failed ? stopped : undecided(stopped, parts, scope, at);
  for (const [index, selector] of rendering.selectors.size === 1 ? rendering.selectors : []) {
    const texts = rendering.texts.map(({ text }) => text);
    const names = fillingsOf(texts.slice(0, index).join(""), texts.slice(index + 1).join(""), scope.run);
    scope.run.selectors.path(selector, names);
  }
  const text = joinTexts(rendering.texts);
  scope.run.spend(text.pieces.length + (text.text.length >> 5));
  // A default that is empty leaves no piece in the text.
  const blank = rendering.texts.find((it) => it.text === "" && it.pieces[0]?.assumed)?.pieces[0]?.assumed;
  return varying(assume(fromText(text, at), blank), outermost(rendering.inputs));
}

/** Gives the unknown that stops the rendering, if one does. */
function append(rendering: Rendering, parts: readonly TemplatePart[], scope: Scope, at: Span): Unknown | undefined {
  scope.run.spend(parts.length + 1);
  for (const part of parts) {
    const stopped = appendPart(rendering, part, scope, at);
    if (stopped) return stopped;
  }
  return undefined;
}

function appendPart(rendering: Rendering, part: TemplatePart, scope: Scope, at: Span): Unknown | undefined {
  const { texts, inputs } = rendering;
  if (part.kind === "text") texts.push(textAt(part.value, scope.file.span(part)));
  else if (part.kind === "interpolation") {
    const value = evaluate(part.value, scope);
    inputs.push(value.variesWith);
    const span = scope.file.span(part);
    const text = toText(
      needsOverride(value, scope) ? unknown(textOf(span), `${value.assumed} has no usable default`, span) : value,
      span,
    );
    if (isFailure(value) && !needsOverride(value, scope)) return value;
    if (!text) return failure("a template is given null or a collection", at);
    if (namesAPlace(value)) rendering.selectors.set(texts.length, value);
    texts.push(text);
  } else {
    const subject = evaluate(part.kind === "if" ? part.condition : part.collection, scope);
    inputs.push(subject.variesWith);
    if (isFailure(subject)) return subject;
    const choice = asBoolean(subject);
    if (part.kind === "if" && choice !== undefined)
      return append(rendering, choice ? part.whenTrue : part.whenFalse, scope, at);
    const elements = subject.kind === "map" && subject.rest ? undefined : elementsOf(subject);
    if (part.kind === "if" || !elements) return unknownResult("directive", [subject], at);
    for (const element of elements) {
      const stopped = append(rendering, part.body, bindElement(scope, part, element), at);
      if (stopped) return stopped;
    }
  }
  return undefined;
}

/** A null default that a template file cannot print must be overridden in every real run. */
function needsOverride(value: Value, { file }: Scope): boolean {
  return value.assumed !== undefined && (isNull(value) || isFailure(value)) && !isTerraformText(file.path);
}

/** A directive can add whole lines, which a hole cannot stand for. */
function undecided(subject: Value, parts: readonly TemplatePart[], scope: Scope, at: Span): Unknown {
  return unknownResult("template", [subject, scalar(textOf(at), at), ...valuesIn(parts, scope, at)], at);
}

/** All that the parts could print, which the identity of an undecided template must cover. */
function valuesIn(parts: readonly TemplatePart[], scope: Scope, at: Span): Value[] {
  return parts.flatMap((part) => {
    if (part.kind === "text") return [];
    if (part.kind === "interpolation") return [evaluate(part.value, scope)];
    if (part.kind === "if")
      return [evaluate(part.condition, scope), ...valuesIn([...part.whenTrue, ...part.whenFalse], scope, at)];
    const collection = evaluate(part.collection, scope);
    return [collection, ...valuesIn(part.body, bindElement(scope, part, anyElement(collection, at)), at)];
  });
}
