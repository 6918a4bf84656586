import type { Intent } from "../../edit/intent.ts";
import { Obstacle } from "../../edit/intent.ts";
import type { Rendered } from "../../edit/render.ts";
import { formOfType } from "../../objects/forms.ts";
import type { KubeObject, Resource } from "../../objects/object.ts";
import { isResource } from "../../objects/object.ts";
import { isDocumentSource } from "../../providers/kubectl/documents.ts";
import type { Span } from "../../source/file.ts";
import { ParseError, positionOf } from "../../source/file.ts";
import type { Block } from "../../syntax/hcl/ast.ts";
import type { YamlNode } from "../../syntax/yaml/parse.ts";
import { isTerraformText } from "../../terraform/files.ts";
import type { Declaration, Module } from "../../terraform/module.ts";
import { argumentOf } from "../../terraform/module.ts";
import type { ParseCache } from "../../terraform/parse-cache.ts";
import type { Flow } from "../../terraform/readers.ts";
import { isInLoop, reachOf } from "../../terraform/readers.ts";
import { referencesIn } from "../../terraform/references.ts";
import type { Run } from "../../terraform/run.ts";
import type { ValuePath } from "../../terraform/value-path.ts";
import { ANY_KEY, typeAt } from "../../terraform/value-path.ts";
import { code } from "../../text/markdown.ts";
import type { Cursor, Step } from "../../value/cursor.ts";
import { holderName } from "./attribute-readers.ts";
import { placesOf, roleOf } from "./edited-text.ts";
import { assignedAt } from "./input-edits.ts";
import { sitesNaming } from "./mentions.ts";

/**
 * Follows text that a fix edits outside the resource's block to all that reads it. Gives the Kubernetes blocks among
 * them, by position, since a second review shows what happens there. Any other reader is an obstacle.
 */
export function blocksReached(
  object: KubeObject,
  rendered: readonly Rendered[],
  parse: ParseCache,
): string[] | Obstacle {
  if (!isResource(object)) return [];
  const { run } = object.module;
  const reached: string[] = [];
  for (const { intent, spans } of rendered) {
    const outside = spans.filter((span) => intent.place && roleOf(object, span) !== "block");
    if (!outside[0] || !intent.place) continue;
    const input = roleOf(object, outside[0]) === "input" ? assignedAt(object, outside[0]) : undefined;
    const uses =
      input &&
      referencesIn(input.module)
        .to(`var.${input.name}`)
        .map(({ site }) => ({ ...input, site, isChosen: isInLoop(site) }));
    const { readers, variables } = reachOf(run, uses ?? sourcesOf(intent, outside[0], run, parse));
    const own = input ? [{ declaration: input.module.variables.get(input.name) as Declaration, path: input.path }] : [];
    const typed = [...own, ...variables].find(({ declaration, path }) => !takes(declaration, path, intent));
    if (typed)
      return new Obstacle(
        `the value passes through ${code(`var.${typed.declaration[0].node.labels[0]?.value}`)}, whose type may not take the new one`,
      );
    const { place } = intent;
    const other = readers.find((reader) => !isSeenByReview(reader, object, place));
    if (other) return new Obstacle(`${holderName(other.site.holder)} reads the same text`);
    reached.push(...readers.map(({ site: { holder } }) => positionOf(holder.file.span(holder.block))));
  }
  return reached;
}

function sourcesOf(intent: Intent, edited: Span, run: Run, parse: ParseCache): Flow[] {
  const modules = [...run.modules.values()].filter((it) => it !== undefined);
  // The edit itself may take in blanks around what it changes.
  const [span, keys] = writtenAt(intent, edited);
  if (!isTerraformText(span.file.path)) {
    const holder = pathInDocument(span, parse);
    const paths = holder ? keys.map((key) => [...holder, ...key]) : [[]];
    return modules.flatMap((module) =>
      sitesNaming(span.file.path, module, run).flatMap((site) => paths.map((path) => ({ module, site, path }))),
    );
  }
  return modules.flatMap((module) => {
    const site = referencesIn(module).siteAround(span);
    if (!site) return [];
    return (site.node.kind === "object" ? keys : [[]]).map((path) => ({ module, site, path }));
  });
}

/** The value that an intent changes, or else the map in which it changes these keys. */
function writtenAt(intent: Intent, edited: Span): [Span, ValuePath[]] {
  const { action, place } = intent;
  if (action === "rewrite" || action === "set-literal" || !place) return [edited, [[]]];
  const outermost = place.lineage.findLast((it) => !it.hasKey && it.isAbsent) ?? place;
  const keys = (outermost === place ? placesOf(intent) : [outermost]).map(({ step = ANY_KEY }) => [step]);
  return [outermost.entry?.span ?? outermost.parent?.map?.at ?? edited, keys];
}

/** The way from the top of its document to the innermost node around the span. Undefined where there may be several. */
function pathInDocument({ file, start, end }: Span, parse: ParseCache): ValuePath | undefined {
  const documents = parse.yaml(file.text);
  const hasAliasOrDirective = /[\s[{,]\*[\w-]|%\{/.test(file.text);
  if (documents instanceof ParseError || hasAliasOrDirective) return undefined;
  const isAround = (node: YamlNode | ParseError): node is YamlNode =>
    !(node instanceof ParseError) && node.start <= start && end <= node.end;
  const below = (node: YamlNode): ValuePath => {
    const members: (readonly [Step, YamlNode])[] = node.kind === "list" ? [...node.items.entries()] : [];
    for (const { key, value } of node.kind === "map" ? node.pairs : [])
      members.push([key.kind === "scalar" ? key.text : "", value]);
    const inner = members.find(([, value]) => isAround(value));
    return inner ? [inner[0], ...below(inner[1])] : [];
  };
  const root = documents.map((it) => it.root).find(isAround);
  return root && below(root);
}

function isSeenByReview({ site: { holder }, path, isChosen, module }: Flow, object: Resource, place: Cursor): boolean {
  const { block, names } = holder;
  if (block.name === "data" && isDocumentSource(block.labels[0]?.value)) return feedsOnlyResources(block, module);
  if (block.name !== "resource" || !formOfType(block.labels[0]?.value ?? "")) return false;
  if (/^(lifecycle|provisioner|connection)$/.test(names[0] ?? "")) return false;
  if (!isChosen) return true;
  // A review sees only the branch that is taken, so under a condition the reader must be the very place.
  const keysOf = (steps: ValuePath): ValuePath => steps.filter((step) => typeof step !== "number");
  const [theirs, ours] = [keysOf([...names, ...path]), keysOf(place.path)];
  const overlaps = theirs.every((key, index) => index >= ours.length || key === ANY_KEY || key === ours[index]);
  return object.declaration.some(({ node }) => node === block) && (overlaps || names[0] === "for_each");
}

function feedsOnlyResources({ labels }: Block, module: Module): boolean {
  return referencesIn(module)
    .to(`data.${labels.map(({ value }) => value).join(".")}`)
    .every(
      ({ site: { holder } }) => holder.block.name === "resource" && formOfType(holder.block.labels[0]?.value ?? ""),
    );
}

/** Whether a variable's type takes what the intent writes at the path, and hands it on unchanged. */
function takes(variable: Declaration, path: ValuePath, intent: Intent): boolean {
  const type = typeAt(argumentOf(variable, "type")?.node.value, path);
  if (type === "any") return true;
  if (intent.action === "rewrite") return type === "string";
  if (intent.action !== "set-literal") return false;
  return type === "string" || type === (typeof intent.value === "boolean" ? "bool" : typeof intent.value);
}
