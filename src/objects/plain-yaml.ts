import { ParseError, type SourceFile } from "../source/file.ts";
import { type Problem, parseProblem } from "../source/problem.ts";
import type { YamlNode } from "../syntax/yaml/parse.ts";
import { yamlValue } from "../syntax/yaml/to-value.ts";
import { isTerraformText } from "../terraform/files.ts";
import type { ParseCache } from "../terraform/parse-cache.ts";
import { Cursor } from "../value/cursor.ts";
import { textAt } from "../value/text.ts";
import type { PlainObject } from "./object.ts";
import type { Root } from "./root.ts";
import { emptyRoot } from "./root.ts";

const TEMPLATE_SYNTAXES: readonly (readonly [RegExp, string])[] = [
  [/\{\{-?\s*(\.(Values|Release|Chart|Capabilities)|include |template )/, "Helm template"],
  [/(?<!\$)\{\{|\{%/, "template"],
  [/[$%]\{/, "Terraform template"],
];

/** kubectl reads JSON as well as YAML. */
export function isDocumentFile(path: string): boolean {
  return /\.(ya?ml|json)$/i.test(path) && !isTerraformText(path) && !/\.tfstate\b/.test(path);
}

/** The file's objects, or what kind of template it is. Undefined when it has nothing to do with Kubernetes. */
export function readPlainYaml(file: SourceFile, parse: ParseCache): Root | string | undefined {
  const { text, path } = file;
  if (!/\b(apiVersion|kind)["']?\s*:/.test(text)) return undefined;
  // Much JSON has a `kind`, and some of it has comments.
  if (/\.json$/i.test(path) && !/"apiVersion"\s*:\s*"([\w.-]+\/)?v\d/.test(text)) return undefined;
  const template = TEMPLATE_SYNTAXES.find(([pattern]) => pattern.test(text))?.[1];
  if (text.includes("{{") && /(^|\/)templates\//.test(path) && template === "Helm template") return template;
  const parsed = parse.yaml(text);
  const roots = parsed instanceof ParseError ? [parsed] : parsed.map(({ root }) => root);
  // `a: {{ .Values.x }}` is valid YAML, a map whose key is a map.
  if (template && roots.some((root) => root instanceof ParseError || hasCollectionKey(root, new Set())))
    return template;

  const source = textAt(text, file.span({ start: 0, end: text.length }));
  const problems: Problem[] = [];
  const objects = roots.flatMap((root) => {
    if (!(root instanceof ParseError))
      return objectsIn(new Cursor(yamlValue(root, source, "kubernetes", file.span(root))));
    problems.push(parseProblem(file, "YAML", root));
    return [];
  });
  return { ...emptyRoot(path, problems), objects };
}

function hasCollectionKey(node: YamlNode, seen: Set<YamlNode>): boolean {
  if (node.kind === "scalar" || seen.has(node)) return false;
  seen.add(node);
  if (node.kind === "list") return node.items.some((item) => hasCollectionKey(item, seen));
  return node.pairs.some(({ key, value }) => key.kind !== "scalar" || hasCollectionKey(value, seen));
}

function objectsIn(body: Cursor): PlainObject[] {
  const [kind, apiVersion] = [body.field("kind").string, body.field("apiVersion").string];
  if (!body.map || !kind || !apiVersion) return [];
  if (kind.endsWith("List") && body.field("items").isKnown) return body.field("items").items().flatMap(objectsIn);
  const address = [kind, body.get("metadata.namespace").string, body.get("metadata.name").string]
    .filter(Boolean)
    .join("/");
  return [{ form: "yaml", address, blockAddress: address, body, kind, apiVersion, blocks: [body.map.at] }];
}
