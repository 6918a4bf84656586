import { ParseError, type Range } from "../source/file.ts";
import type { Attribute, Block, Body, Expression, HclFile, Label, TemplatePart } from "../syntax/hcl/ast.ts";
import { parseStandaloneExpression, parseTemplateFile } from "../syntax/hcl/parse.ts";
import { parseYaml, type YamlNode, type YamlPair } from "../syntax/yaml/parse.ts";
import { resolvePlain } from "../syntax/yaml/scalars.ts";

const LABEL_COUNTS = new Map(Object.entries({ resource: 2, data: 2, module: 1, variable: 1, output: 1, provider: 1 }));
const TOP_BLOCKS = new Set(["terraform", "locals", "moved", "removed", "import"]);
const META_BLOCKS = new Set(["lifecycle", "required_providers", "backend", "cloud"]);

/** JSON cannot tell a block from a map. In the provider's resources every object is a block, except these. */
const MAP_ARGUMENT =
  /^(for_each|manifest|labels|annotations|template_annotations|match_labels|node_selector|limits|requests|capacity|hard|parameters|volume_attributes|options|fields|default|default_request|min|max|max_limit_request_ratio|(binary_)?data(_wo)?)$/;

/** Arguments whose strings are expressions rather than templates, by the block that holds them. */
const EXPRESSION_ARGUMENT =
  /^(variable\.type|(moved|removed|import)\.(from|to)|lifecycle\.ignore_changes|dynamic\.iterator)$/;

/** Undefined where strings are plain text. */
type StringParser = ((text: string) => Expression) | undefined;

/** Reads a .tf.json file into the same tree as native syntax. */
export function parseJsonConfiguration(text: string): HclFile {
  const root = parseJson(text);
  const items = pairsOf(root).flatMap((pair) => {
    const name = nameOf(pair);
    const labels = LABEL_COUNTS.get(name);
    return labels !== undefined || TOP_BLOCKS.has(name) ? blocks(name, pair.value, pair.key, labels ?? 0, []) : [];
  });
  return { body: { items, start: 0, end: text.length }, comments: [], assignments: [] };
}

/** Reads a .tfvars.json file, whose strings are never templates. */
export function parseJsonVariables(text: string): HclFile {
  const items = pairsOf(parseJson(text)).map((pair) => attribute(pair, undefined));
  return { body: { items, start: 0, end: text.length }, comments: [], assignments: [] };
}

function parseJson(text: string): YamlNode {
  // JSON is YAML, and the YAML parser knows positions.
  const root = parseYaml(text)[0]?.root ?? new ParseError("the file is empty", 0);
  if (root instanceof ParseError) throw root;
  if (root.kind !== "map" || !root.flow) throw new ParseError("expected an object", root.start);
  return root;
}

function pairsOf(node: YamlNode): readonly YamlPair[] {
  return node.kind === "map" ? node.pairs.filter((pair) => nameOf(pair) !== "//") : [];
}

function nameOf({ key }: YamlPair): string {
  return key.kind === "scalar" ? key.text : "";
}

function blocks(name: string, node: YamlNode, key: Range, labelsLeft: number, labels: readonly Label[]): Block[] {
  if (node.kind === "list") return node.items.flatMap((item) => blocks(name, item, item, labelsLeft, labels));
  if (labelsLeft === 0)
    return [{ kind: "block", name, labels, body: body(name, node), start: key.start, end: node.end }];
  return pairsOf(node).flatMap((pair) => {
    const label = { value: nameOf(pair), start: pair.key.start, end: pair.key.end };
    return blocks(name, pair.value, pair.key, labelsLeft - 1, [...labels, label]);
  });
}

function body(owner: string, node: YamlNode): Body {
  const holdsBlocks =
    owner === "resource" || !(LABEL_COUNTS.has(owner) || TOP_BLOCKS.has(owner) || META_BLOCKS.has(owner));
  const items = pairsOf(node).flatMap((pair): (Attribute | Block)[] => {
    const name = nameOf(pair);
    const isBlock = holdsBlocks ? holdsObjects(name, pair.value) : META_BLOCKS.has(name) && owner !== "locals";
    if (isBlock) return blocks(name, pair.value, pair.key, name === "dynamic" ? 1 : 0, []);
    const parse = EXPRESSION_ARGUMENT.test(`${owner}.${name}`) ? parseStandaloneExpression : parseTemplateFile;
    return [attribute(pair, owner === "variable" && name === "default" ? undefined : parse)];
  });
  return { items, start: node.start, end: node.end };
}

function attribute(pair: YamlPair, parse: StringParser): Attribute {
  const value = expression(pair.value, parse);
  return { kind: "attribute", name: nameOf(pair), value, start: pair.key.start, end: value.end };
}

function holdsObjects(name: string, node: YamlNode): boolean {
  const first = node.kind === "list" ? node.items[0] : node;
  if (first?.kind !== "map" || MAP_ARGUMENT.test(name)) return false;
  // A Service's selector is a map of strings, where a workload's is a block.
  return name !== "selector" || pairsOf(first).some((pair) => pair.value.kind !== "scalar");
}

function expression(node: YamlNode, parse: StringParser): Expression {
  const { start, end } = node;
  if (node.kind === "list") return { kind: "tuple", items: node.items.map((it) => expression(it, parse)), start, end };
  if (node.kind === "map") {
    const items = node.pairs.map(({ key, value }) => {
      return { key: expression(key, parse), value: expression(value, parse), start: key.start, end: value.end };
    });
    return { kind: "object", items, start, end };
  }
  if (node.plain) return { kind: "literal", value: resolvePlain(node.text, "terraform"), start, end };
  if (!parse) return { kind: "literal", value: node.text, start, end };
  try {
    return placedAt(parse(node.text), node);
  } catch (error) {
    throw error instanceof ParseError ? new ParseError(error.message, start) : error;
  }
}

/** Offsets inside a JSON string are shifted by its escapes, so every part takes the place of the whole string. */
function placedAt<T extends Expression | TemplatePart>(tree: T, { start, end }: Range): T {
  const moved = { start, end, heredoc: false };
  return JSON.parse(JSON.stringify(tree), (key: string, value: unknown) =>
    Object.hasOwn(moved, key) ? moved[key as keyof typeof moved] : value,
  );
}
