import type { Attribute, Block } from "../syntax/hcl/ast.ts";
import { attributeOf, blocksOf, stepsOf } from "../syntax/hcl/query.ts";
import type { Input } from "../value/input.ts";
import { outermost, varying } from "../value/input.ts";
import { unknownResult } from "../value/unknown.ts";
import { assume, type Entry, type Field, isNull, list, type MapValue, map, type Value } from "../value/value.ts";
import { type Element, elementsOf } from "./access.ts";
import { evaluate } from "./evaluate.ts";
import { anyElement } from "./evaluate-for.ts";
import type { Declaration } from "./module.ts";
import { bind, type Scope } from "./scope.ts";

/** Steps bound memory too, and a block takes far more of it than an expression. */
const STEPS_FOR_A_BLOCK = 20;

const META_ARGUMENTS = new Set([
  "count",
  "for_each",
  "provider",
  "depends_on",
  "lifecycle",
  "provisioner",
  "connection",
]);

/** A resource's arguments and blocks as a map, in which the blocks of one type are a list. */
export function evaluateResource([first, ...overrides]: Declaration, scope: Scope): MapValue {
  const bodyOf = ({ file, node }: Declaration[0]): MapValue => evaluateBlock(node, { ...scope, file }, META_ARGUMENTS);
  const body = bodyOf(first);
  if (overrides.length === 0) return body;
  return { ...body, fields: new Map([body, ...overrides.map(bodyOf)].flatMap(({ fields }) => [...fields])) };
}

/** `each`, or the iterator of a dynamic block. */
export function iterator({ key, value }: Element): Value {
  return map(Object.entries({ key, value }), key.at);
}

function evaluateBlock(block: Block, scope: Scope, leftOut?: ReadonlySet<string>): MapValue {
  scope.run.enter();
  scope.run.spend(STEPS_FOR_A_BLOCK);
  const fields = new Map<string, Field>();
  const groups = new Map<
    string,
    { readonly items: Value[]; readonly entries: Entry[]; assumed?: string | undefined; variesWith?: Input | undefined }
  >();
  for (const item of block.body.items) {
    const name = item.kind === "block" && item.name === "dynamic" ? (item.labels[0]?.value ?? "") : item.name;
    if (leftOut?.has(name)) continue;
    const entry = entryOf(item, scope);
    if (item.kind === "attribute") {
      fields.set(name, { value: evaluate(item.value, scope), entries: [entry] });
      continue;
    }
    const group = groups.get(name) ?? { items: [], entries: [] };
    groups.set(name, group);
    group.entries.push(entry);
    if (entry.form === "block") group.items.push(evaluateBlock(item, scope));
    else {
      const { contents, assumed, variesWith } = expandDynamic(item, name, scope);
      group.variesWith = outermost([group.variesWith, variesWith]);
      for (const content of contents) group.items.push(content);
      if (contents.length === 0) group.assumed ??= assumed;
    }
  }
  for (const [name, { items, entries, assumed, variesWith }] of groups) {
    const value = varying(list(items, (entries[0] as Entry).span), variesWith);
    fields.set(name, { value: items.length === 0 ? assume(value, assumed) : value, entries });
  }
  scope.run.leave();
  return { kind: "map", fields, at: scope.file.span(block), style: "hcl-body" };
}

function entryOf(item: Attribute | Block, { file }: Scope): Entry {
  const blockForm = item.name === "dynamic" ? "dynamic" : "block";
  return {
    form: item.kind === "attribute" ? "attribute" : blockForm,
    style: "hcl-body",
    span: file.span(item),
    key: file.span({ start: item.start, end: item.start + item.name.length }),
    value: file.span(item.kind === "attribute" ? item.value : item.body),
  };
}

/** Over an unknown collection, the content is evaluated once and marked as repeated by it. */
function expandDynamic(
  block: Block,
  name: string,
  scope: Scope,
): Pick<Value, "assumed" | "variesWith"> & { contents: Value[] } {
  const at = scope.file.span(block);
  const [content] = blocksOf(block.body, "content");
  const source = attributeOf(block.body, "for_each");
  if (!content || !source) {
    return { contents: [unknownResult("dynamic", [], at, "a dynamic block is incomplete")], assumed: undefined };
  }
  const collection = evaluate(source.value, scope);
  const renamed = attributeOf(block.body, "iterator");
  const iteratorName = String((renamed && stepsOf(renamed.value)?.[0]) ?? name);
  const contentFor = (element: Element): MapValue =>
    evaluateBlock(content, bind(scope, iteratorName, iterator(element)));
  const elements = collection.kind === "map" && collection.rest ? undefined : elementsOf(collection);
  if (elements) {
    return {
      contents: elements.map((element) => assume(contentFor(element), collection.assumed)),
      assumed: collection.assumed,
      variesWith: collection.variesWith,
    };
  }
  const unknown = unknownResult(
    "for_each",
    [collection],
    scope.file.span(source.value),
    isNull(collection) ? "for_each is null" : undefined,
  );
  const repeatedBy = isNull(collection) ? { ...unknown, failed: true } : unknown;
  return { contents: [{ ...contentFor(anyElement(collection, at)), repeatedBy }], assumed: undefined };
}
