import type { Resource } from "../../objects/object.ts";
import type { SourceFile, Span } from "../../source/file.ts";
import { textOf } from "../../source/file.ts";
import type { Expression } from "../../syntax/hcl/ast.ts";
import { constantOf, stepsOf } from "../../syntax/hcl/query.ts";
import { argumentOf, type Located } from "../../terraform/module.ts";
import { referencesIn } from "../../terraform/references.ts";
import type { Cursor } from "../../value/cursor.ts";

/** A call that gives base64, as the whole of a value. */
export interface Encoding {
  /** The value, or the map where its keys are not known. */
  readonly place: Cursor;
  readonly name: string;
  readonly call: Span;
  readonly argument: Span | undefined;
}

const ENCODER = /^(?:core::)?(base64encode|filebase64)$/;
const MOST_LOCALS = 8;
const PASSES_ON = new Set(["coalesce", "merge", "nonsensitive", "sensitive", "tomap", "tostring", "try"]);

export function encodingsIn(resource: Resource, data: Cursor): Encoding[] {
  const evaluated = data.fields().flatMap((place): Encoding[] => {
    const { value } = place;
    if (value?.kind !== "scalar" && value?.kind !== "unknown") return [];
    const name = ENCODER.exec(value.call?.name ?? "")?.[1];
    return name ? [{ place, name, call: value.at, argument: value.call?.args[0] }] : interpolated(resource, place);
  });
  const found = new Set(evaluated.map(({ place }) => place.step));
  // An unknown condition or collection, or a file that is kept out of git, hides the call from evaluation.
  const hidden = writtenEncodings(resource, data).filter(({ place }) =>
    place === data ? (data.unknown ?? data.map?.rest) : place.unknown && !found.has(place.step),
  );
  return [...evaluated, ...hidden];
}

/** In the text of `yaml_body`, a value that is one interpolation and nothing else. */
function interpolated({ form, module }: Resource, place: Cursor): Encoding[] {
  const span = form === "kubectl" && place.entry?.style?.startsWith("yaml") ? place.entry.value : undefined;
  const opening = span && /^["']?\$\{\s*/.exec(textOf(span))?.[0];
  if (!span || !opening) return [];
  const start = span.start + opening.length;
  const node = referencesIn(module.module).siteAround({ ...span, start, end: start + 1 })?.node;
  const isWhole = node?.start === start && /^\s*\}["']?$/.test(span.file.text.slice(node.end, span.end));
  return isWhole ? encodingAt({ file: span.file, node }, place) : [];
}

function writtenEncodings({ declaration, module: { module } }: Resource, data: Cursor): Encoding[] {
  const seen = new Set<Expression>();
  /** The expressions of which this one may simply be the result. */
  const results = (file: SourceFile, node: Expression, hops = 0): Located<Expression>[] => {
    if (seen.has(node) || hops > MOST_LOCALS) return [];
    seen.add(node);
    const [root, name, ...more] = stepsOf(node) ?? [];
    const local = root === "local" && more.length === 0 ? module.locals.get(String(name)) : undefined;
    if (local) return results(local.file, local.node.value, hops + 1);
    return passedOn(node)?.flatMap((inner) => results(file, inner, hops)) ?? [{ file, node }];
  };
  const argument = argumentOf(declaration, String(data.step));
  return (argument ? results(argument.file, argument.node.value) : []).flatMap(({ file, node }) => {
    const items = node.kind === "object" ? node.items : node.kind === "for" ? [node] : [];
    return items.flatMap(({ key, value }) => {
      const name = constantOf(key);
      const place = name === undefined || !data.field(String(name)).hasKey ? data : data.field(String(name));
      return results(file, value).flatMap((result) => encodingAt(result, place));
    });
  });
}

function passedOn(node: Expression): readonly Expression[] | undefined {
  if (node.kind === "parentheses") return [node.inner];
  if (node.kind === "conditional") return [node.whenTrue, node.whenFalse];
  if (node.kind === "call" && PASSES_ON.has(node.name)) return node.args;
  const [only, second] = node.kind === "template" ? node.parts : [];
  return only?.kind === "interpolation" && !second ? [only.value] : undefined;
}

function encodingAt({ file, node }: Located<Expression>, place: Cursor): Encoding[] {
  const name = node.kind === "call" && ENCODER.exec(node.name)?.[1];
  if (!name) return [];
  const [argument] = node.args;
  return [{ place, name, call: file.span(node), argument: argument && file.span(argument) }];
}
