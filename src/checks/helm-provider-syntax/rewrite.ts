import type { Intent } from "../../edit/intent.ts";
import { type Obstacle, rewrite, UNSUITED_TEXT } from "../../edit/intent.ts";
import { indentOf, textAfter } from "../../edit/layout.ts";
import type { Release } from "../../objects/object.ts";
import { lineEnd, type SourceFile, textOf } from "../../source/file.ts";
import type { Block, Expression, ExpressionOf } from "../../syntax/hcl/ast.ts";
import { operandsOf } from "../../syntax/hcl/operands.ts";
import { attributeOf, blocksOf } from "../../syntax/hcl/query.ts";
import { isHclFile } from "../../terraform/files.ts";
import type { Located } from "../../terraform/module.ts";
import type { Cursor } from "../../value/cursor.ts";

const STEP = "  ";

/** `name { … }` as `name = { … }`, and likewise the blocks inside it. */
export function blockToObject({ file, node }: Located<Block>, place: Cursor | undefined): (Intent | Obstacle)[] {
  if (node.labels.length > 0 || !isHclFile(file.path)) return [UNSUITED_TEXT];
  const inner = node.body.items.flatMap((it) => (it.kind === "block" ? blockToObject({ file, node: it }, place) : []));
  return [rewrite(file.span({ start: node.start + node.name.length, end: node.body.start }), " = ", place), ...inner];
}

/** All the blocks of one name as one list, where the first of them stood. Their comments go with them. */
export function blocksToList({ declaration }: Release, place: Cursor): (Intent | Obstacle)[] {
  const [{ file, node }, override] = declaration;
  const starts = new Set(place.entries.map(({ span }) => span.start));
  const blocks = node.body.items.filter((it): it is Block => it.kind === "block" && starts.has(it.start));
  const [first] = blocks;
  // Indenting a heredoc would change its text.
  if (!first || override || !isHclFile(file.path) || blocks.some((it) => textOf(file.span(it)).includes("<<")))
    return [UNSUITED_TEXT];

  const indent = indentOf(file.span(first));
  const linesOf = (text: string): string[] =>
    text.split(/\r?\n/).map((it) => (it.startsWith(indent) ? it.slice(indent.length) : it));
  const removals: Intent[] = [];
  const parts: Part[] = [];
  for (const [index, block] of blocks.entries()) {
    const above = node.body.items[node.body.items.indexOf(block) - 1];
    const gap = index > 0 && above ? { start: lineEnd(file.text, above.end), end: block.start } : undefined;
    const comments = gap ? linesOf(textOf(file.span(gap))).filter((it) => it.trim()) : [];
    const lines = block.name === "dynamic" ? loopOf(file, block, linesOf) : linesOf(textOf(file.span(block.body)));
    if (!lines || textAfter(file.span(block)).trim()) return [UNSUITED_TEXT];
    parts.push({ comments, lines, isLoop: block.name === "dynamic" });
    if (gap) removals.push(rewrite(file.span({ start: gap.start, end: block.end }), "", place));
  }
  const text = listOf(parts)
    .map((line, index) => (index > 0 && line ? indent + line : line))
    .join("\n");
  return [rewrite(file.span(first), `${place.step} = ${text}`, place), ...removals];
}

interface Part {
  readonly comments: readonly string[];
  readonly lines: readonly string[];
  /** The lines are a list, and not one object. */
  readonly isLoop: boolean;
}

function listOf(parts: readonly Part[]): string[] {
  const runs: Part[][] = [];
  for (const part of parts) {
    const last = runs.at(-1);
    if (last && !part.isLoop && !last[0]?.isLoop) last.push(part);
    else runs.push([part]);
  }
  const lists = runs.map(
    (run): Part => (run[0]?.isLoop ? run[0] : { comments: [], lines: between("[", run, "]"), isLoop: true }),
  );
  return lists.length === 1 ? [...(lists[0]?.lines ?? [])] : between("concat(", lists, ")");
}

function between(open: string, parts: readonly Part[], close: string): string[] {
  const inner = parts.flatMap(({ comments, lines }) => [...comments, ...lines.with(-1, `${lines.at(-1)},`)]);
  return [open, ...inner.map((line) => line && STEP + line), close];
}

/** A dynamic block as a `for` expression. Undefined where a comment would be lost, or the iterator is used as a whole. */
function loopOf(file: SourceFile, { body, labels }: Block, linesOf: (text: string) => string[]): string[] | undefined {
  const [content] = blocksOf(body, "content");
  const [collection, renamed] = ["for_each", "iterator"].map((name) => attributeOf(body, name)?.value);
  if (!content || !collection) return undefined;
  const around = [
    { start: body.start, end: content.start },
    { start: content.end, end: body.end },
  ];
  if (around.some((it) => /(^|\s)(#|\/[/*])/.test(textOf(file.span(it))))) return undefined;
  const iterator = renamed ? textOf(file.span(renamed)) : (labels[0]?.value ?? "");
  const uses = iteratorUses(content, iterator);
  if (!uses) return undefined;

  let text = textOf(file.span(content.body));
  // A loop in the content may have the short names for its own.
  const prefix = /\bfor\b/.test(text) ? `${iterator}_` : "";
  for (const { start, end, name } of uses.toSorted((a, b) => b.start - a.start))
    text = text.slice(0, start - content.body.start) + prefix + name + text.slice(end - content.body.start);
  const names = uses.some(({ name }) => name === "key") ? `${prefix}key, ${prefix}value` : `${prefix}value`;
  const outdented = (it: string): string[] => linesOf(it).map((line) => line.replace(/^( {2}|\t)/, ""));
  const source = outdented(textOf(file.span(collection))).join("\n");
  const head = `[for ${names} in ${source} : `;
  return `${head}${outdented(text).join("\n")}]`.split("\n");
}

function iteratorUses({ body }: Block, iterator: string): ExpressionOf<"member">[] | undefined {
  const queue = body.items.flatMap((it) => (it.kind === "attribute" ? it.value : []));
  const isIterator = (node: Expression): boolean => node.kind === "variable" && node.name === iterator;
  const uses: ExpressionOf<"member">[] = [];
  for (const node of queue) {
    if (isIterator(node)) return undefined;
    if (node.kind === "member" && isIterator(node.target)) uses.push(node);
    else queue.push(...operandsOf(node).map(({ expression }) => expression));
  }
  return uses;
}
