import { groupBy } from "../../group-by.ts";
import type { Span } from "../../source/file.ts";
import { ParseError } from "../../source/file.ts";
import type { YamlNode, YamlPair } from "../../syntax/yaml/parse.ts";
import type { YamlText } from "../../terraform/yaml-text.ts";
import { code } from "../../text/markdown.ts";
import type { Cursor } from "../../value/cursor.ts";
import { hasHole } from "../../value/unknown.ts";
import type { Trap } from "../support/check.ts";

/** The later of two equal keys replaces all that the earlier one holds. */
export function repeatedKeys(text: YamlText, top: Cursor): Trap[] {
  const root = text.documents[0]?.root;
  const traps: Trap[] = [];
  // An alias is the node that it names, so a node may be met many times.
  const seen = new Set<YamlNode>();
  const visit = (node: YamlNode, place: Cursor): void => {
    if (seen.has(node)) return;
    seen.add(node);
    if (node.kind === "list") for (const [index, item] of node.items.entries()) visit(item, place.item(index));
    if (node.kind !== "map") return;
    for (const [key, pairs] of groupBy(node.pairs, keyOf)) {
      if (key === undefined) continue;
      const last = pairs.at(-1) as YamlPair;
      const lost = pairs.find((it) => it !== last && !isContained(it.value, last.value));
      if (lost) traps.push(trap(place.field(key), text.spanOf(lost.key), text.spanOf(last.key)));
      visit(last.value, place.field(key));
    }
  };
  if (root && !(root instanceof ParseError)) visit(root, top);
  return traps;
}

function keyOf({ key }: YamlPair): string | undefined {
  return key.kind === "scalar" && key.text !== "<<" && !hasHole(key.text) ? key.text : undefined;
}

/** Whether the later node says all that the earlier one does. */
function isContained(earlier: YamlNode, later: YamlNode): boolean {
  if (earlier === later) return true;
  if (earlier.kind === "scalar") return earlier.text === "" || (later.kind === "scalar" && earlier.text === later.text);
  if (earlier.kind === "list")
    return earlier.items.every(
      (it, index) => later.kind === "list" && later.items[index] && isContained(it, later.items[index]),
    );
  const pairs = new Map(later.kind === "map" ? later.pairs.map((it) => [keyOf(it), it.value]) : []);
  return earlier.pairs.every((it) => pairs.has(keyOf(it)) && isContained(it.value, pairs.get(keyOf(it)) as YamlNode));
}

function trap(place: Cursor, lost: Span, last: Span): Trap {
  return {
    problem: "repeated-key",
    place,
    at: last,
    related: [lost],
    severity: "warning",
    isDiscreet: true,
    isOfAnyValue: true,
    title: "A repeated key replaces the earlier one",
    message: `${code(String(place.step))} stands on line ${lost.file.lineAt(lost.start)} too. The two are not merged: the apply succeeds without anything that the earlier one holds. Write the key once.`,
  };
}
