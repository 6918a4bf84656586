import type { Document, ParsedNode } from "yaml";
import { yaml } from "../../libraries.cjs";
import { LIMITS } from "../../limits.ts";
import { ParseError, type Range } from "../../source/file.ts";
import { parseSimpleYaml } from "./simple.ts";
import { tokensOf } from "./tokens.ts";

/** Far smaller than the library's nodes. An alias is the very node that it names, so it is never written out. */
export type YamlNode = Range &
  (
    | { readonly kind: "scalar"; readonly text: string; readonly plain: boolean; readonly tag: string | undefined }
    | { readonly kind: "list"; readonly items: readonly YamlNode[] }
    | { readonly kind: "map"; readonly flow: boolean; readonly pairs: readonly YamlPair[] }
  );

export interface YamlPair {
  readonly key: YamlNode;
  readonly value: YamlNode;
  /** The value's text in this pair, which for an alias is not the node's. */
  readonly written: Range;
}

export interface YamlDocument {
  /** Of its `---`, when it has one. */
  readonly start: number;
  /** A broken document does not take the others with it. */
  readonly root: YamlNode | ParseError;
}

const VALUE_MARK = /[\n,[{]|[-:?] /g;

export function parseYaml(text: string): YamlDocument[] {
  // The library needs about a kilobyte for each value, so the size is judged before it starts.
  if ((text.match(VALUE_MARK)?.length ?? 0) > LIMITS.yamlValues) {
    return [{ start: 0, root: new ParseError(`holds more than ${LIMITS.yamlValues} lines and values`, 0) }];
  }
  return parseSimpleYaml(text) ?? parseAnyYaml(text);
}

export function parseAnyYaml(text: string): YamlDocument[] {
  // Scalars are typed later, as each decoder has its own rules. The check for duplicate keys is quadratic.
  const composer = new (yaml().Composer)({ schema: "failsafe", uniqueKeys: false });
  return Array.from(composer.compose(tokensOf(text)), (document) => ({
    start: document.range[0],
    root: readRoot(document),
  }));
}

function readRoot(document: Document.Parsed): YamlNode | ParseError {
  // libyaml needs no blank before a comment that follows a quote or a bracket.
  const error = document.errors.find(({ message }) => !message.startsWith("Comments must be separated"));
  if (error) {
    // Some messages end by quoting the text, which may be a Secret's value.
    const message = error.message.replace(/(?<!\s): .*|(?<=escape sequence) .*/s, "");
    return new ParseError(
      message.replace(/^[A-Z](?=[a-z])/, (c) => c.toLowerCase()),
      error.pos[0],
    );
  }
  try {
    return convert(document.contents, document.range[0], new Map()).node;
  } catch (thrown) {
    if (thrown instanceof ParseError) return thrown;
    throw thrown;
  }
}

interface Converted {
  readonly node: YamlNode;
  /** With aliases written out. */
  readonly size: number;
}

function convert(node: ParsedNode | null, at: number, anchors: Map<string, Converted>): Converted {
  if (!node) return { node: { kind: "scalar", text: "", plain: true, tag: undefined, start: at, end: at }, size: 1 };
  const { isAlias, isMap, isSeq } = yaml();
  const [start, end] = node.range;
  if (isAlias(node)) {
    const target = anchors.get(node.source);
    if (!target) throw new ParseError("this alias names no anchor that is complete before it", start);
    return target;
  }
  let size = 1;
  const child = (inner: ParsedNode | null, near: number): YamlNode => {
    const converted = convert(inner, near, anchors);
    size += converted.size;
    if (size > LIMITS.yamlValues) throw new ParseError(`its aliases expand past ${LIMITS.yamlValues} values`, start);
    return converted.node;
  };
  let result: YamlNode;
  if (isMap(node)) {
    const pairs = node.items.map((pair): YamlPair => {
      const key = child(pair.key, start);
      const value = child(pair.value, key.end);
      return { key, value, written: isAlias(pair.value) ? rangeOf(pair.value) : value };
    });
    const flow = node.flow === true;
    result = { kind: "map", flow, pairs, start, end: flow ? end : (pairs.at(-1)?.written.end ?? end) };
  } else if (isSeq(node)) {
    const items = node.items.map((item) => child(item, start));
    const last = node.items.at(-1);
    const lastEnd = isAlias(last) ? rangeOf(last).end : items.at(-1)?.end;
    result = { kind: "list", items, start, end: node.flow ? end : (lastEnd ?? end) };
  } else result = { kind: "scalar", text: node.source, plain: node.type === "PLAIN", tag: node.tag, start, end };
  const converted = { node: result, size };
  if (node.anchor) anchors.set(node.anchor, converted);
  return converted;
}

function rangeOf({ range: [start, end] }: ParsedNode): Range {
  return { start, end };
}
