import type { Range, Span } from "../../source/file.ts";
import { type Origin, originOf, type Text } from "../../value/text.ts";
import { hasHole, unknown } from "../../value/unknown.ts";
import {
  asString,
  childrenOf,
  type Entry,
  type Field,
  type Style,
  type Unknown,
  type Value,
} from "../../value/value.ts";
import type { YamlNode, YamlPair } from "./parse.ts";
import { type Dialect, resolvePlain } from "./scalars.ts";

const CORE_TAG = "tag:yaml.org,2002:";

/** The node's value, with origins that point to wherever `source` was written, or else to `fallback`. */
export function yamlValue(root: YamlNode, source: Text, dialect: Dialect, fallback: Span): Value {
  const converted = new Map<YamlNode, Value>();
  const holeReason = source.reason ?? "";

  function place({ start, end }: Range): Origin {
    // A block scalar's range takes in its last line ending, and an empty value's the blanks before a comment.
    let last = end;
    while (last > start && source.text.charCodeAt(last - 1) <= 32) last -= 1;
    return originOf(source, { start, end: last }) ?? { span: fallback, exact: false, assumed: undefined };
  }

  function convert(node: YamlNode): Value {
    const value = converted.get(node) ?? build(node, place(node));
    if (node.kind !== "scalar") converted.set(node, value);
    return value;
  }

  function build(node: YamlNode, { span: at, exact, assumed }: Origin): Value {
    if (node.kind === "list") return { kind: "list", items: node.items.map(convert), at };
    if (node.kind === "map") return buildMap(node.pairs, node.flow ? "yaml-flow" : "yaml-block", at, exact);
    const { text, tag } = node;
    if (holeReason && hasHole(text)) return { kind: "unknown", text, reason: holeReason, at };
    if (tag && !tag.startsWith(CORE_TAG)) return unknown(tag + text, "it has a custom YAML tag", at);
    const typed = node.plain && tag !== `${CORE_TAG}str`;
    return { kind: "scalar", value: typed ? resolvePlain(text, dialect) : text, at, assumed, decodedFrom: text };
  }

  function buildMap(pairs: readonly YamlPair[], style: Style, at: Span, exact: boolean): Value {
    const fields = new Map<string, Field>();
    let rest: Unknown | undefined;
    for (const pair of pairs) {
      const [key, value] = [convert(pair.key), convert(pair.value)];
      const name = asString(key);
      if (name === undefined) rest = key.kind === "unknown" ? key : unknown("key", "a key is not text", key.at);
      else if (name !== "<<") fields.set(name, { value, entries: [entryOf(pair, key.at, style)] });
      else {
        // Both decoders take pairs in order, so a merge overrides the keys above it.
        for (const merged of value.kind === "list" ? childrenOf(value).toReversed() : [value]) {
          if (merged.kind === "unknown") rest = merged;
          if (merged.kind === "map") for (const [inner, field] of merged.fields) fields.set(inner, field);
        }
      }
    }
    return { kind: "map", fields, rest, at, style: exact ? style : undefined };
  }

  function entryOf({ key, written }: YamlPair, keySpan: Span, style: Style): Entry {
    const { span, exact } = place({ start: key.start, end: written.end });
    const value = written.start < written.end ? place(written).span : { ...span, start: span.end };
    return { form: "attribute", style: exact ? style : undefined, span, key: keySpan, value };
  }

  return convert(root);
}
