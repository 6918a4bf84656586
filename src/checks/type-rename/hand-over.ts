import { type Intent, Obstacle, rewrite, UNSUITED_TEXT } from "../../edit/intent.ts";
import { emptySpanAt } from "../../edit/layout.ts";
import { removedBlock } from "../../hand-over/blocks.ts";
import type { Resource } from "../../objects/object.ts";
import { lineStart, type Span, textOf } from "../../source/file.ts";
import { attributeOf, blocksOf } from "../../syntax/hcl/query.ts";
import { spanOf } from "../../terraform/module.ts";
import type { Refactoring } from "../../terraform/refactoring.ts";
import { importBlocks } from "./imports.ts";
import type { Group, Migration } from "./migration.ts";

/** The edits that complete the `removed` and `import` blocks of a group. */
export function handOver({ migrations, isComplete }: Group): (Intent | Obstacle)[] {
  const [{ head }] = migrations as [Migration];
  const missing = head.form === "kubectl" ? [] : migrations.filter(({ imported }) => !imported);
  const imports = importBlocks(missing, isComplete && missing.length === migrations.length);
  if (!imports) return [new Obstacle("the root module cannot write an import id that is right in every environment")];
  const unreleased = migrations.filter(({ released, removal }) => !released && !removal);
  const inModule = unreleased.filter((it) => localAddress(it) !== undefined);
  const inRoot = unreleased.filter((it) => localAddress(it) === undefined);
  const local = unique(inModule.map((it) => removedBlock(localAddress(it) as string)));
  const rooted = [...unique(inRoot.map(({ from }) => removedBlock(String(from.block)))), ...imports];
  const [call] = head.module.callers;
  return [
    ...insertAbove(head.blocks[0], call ? local : [...local, ...rooted]),
    ...(call ? insertAbove(spanOf(call.declaration[0]), rooted) : []),
    ...distinct(
      migrations.flatMap(
        ({ move, misplacedImport }) => [move, misplacedImport] as (Pick<Refactoring, "block"> | undefined)[],
      ),
    ).map(deleteBlock),
    ...distinct(migrations.map(({ released, removal }) => (released ? undefined : removal))).map(stopDestroying),
  ];
}

/** The `moved` block for a resource that only has a new label. */
export function move({ migrations }: Group): (Intent | Obstacle)[] {
  const [{ head }] = migrations as [Migration];
  const keepsKeys = migrations.every(
    (it) =>
      it.base.instance.resource?.key === it.head.instance.resource?.key &&
      it.base.repetition.by === it.head.repetition.by,
  );
  const [from, ...others] = unique(migrations.map(localAddress));
  if (!from || others.length > 0 || !keepsKeys || migrations.some((it) => it.removal || it.imported))
    return [new Obstacle("one `moved` block in this module would not take every instance to its new address")];
  return insertAbove(head.blocks[0], [`moved {\n  from = ${from}\n  to   = ${ownAddress(head)}\n}`]);
}

const ownAddress = ({ type, label }: Resource): string => `${type}.${label}`;
const unique = <T>(items: readonly T[]): T[] => [...new Set(items)];

/** The old address as the head's module writes it, if it was in that module. */
function localAddress({ from, head }: Migration): string | undefined {
  const { resource } = from;
  return resource && String(from.parent) === String(head.module.address)
    ? `${resource.type}.${resource.name}`
    : undefined;
}

/** Each call of a module has its own view of one block. */
function distinct<Found extends Pick<Refactoring, "block">>(found: readonly (Found | undefined)[]): Found[] {
  return [...new Map(found.filter((it) => it !== undefined).map((it) => [it.block.node, it])).values()];
}

/** Comments directly above a block are about that block, so the new ones go above those. */
function insertAbove(block: Span, blocks: readonly string[]): Intent[] {
  const { text } = block.file;
  let start = lineStart(text, block.start);
  while (start > 1 && /^\s*(#|\/\/)/.test(text.slice(lineStart(text, start - 1), start)))
    start = lineStart(text, start - 1);
  return blocks.length === 0 ? [] : [rewrite(emptySpanAt(block, start), `${blocks.join("\n\n")}\n\n`)];
}

function deleteBlock({ block }: Pick<Refactoring, "block">): Intent {
  const span = spanOf(block);
  const { text } = span.file;
  const after = /^[ \t]*(\r?\n)?(\r?\n)?/.exec(text.slice(span.end, span.end + 80)) as RegExpExecArray;
  // One of the blank lines around it goes too.
  const before = after[2] ? "" : (/(?<=\n)\r?\n$/.exec(text.slice(Math.max(0, span.start - 3), span.start))?.[0] ?? "");
  return rewrite({ ...span, start: span.start - before.length, end: span.end + after[0].length }, "");
}

function stopDestroying({ block, from: target }: Refactoring): Intent | Obstacle {
  const { file, node } = block;
  const from = attributeOf(node.body, "from");
  const address = from ? textOf(file.span(from.value)) : "";
  // A block for a whole module, or one with a provisioner, is meant to destroy something.
  if (!target.resource || blocksOf(node.body, "provisioner").length > 0)
    return new Obstacle("its `removed` block is meant to destroy something");
  const [destroy] = blocksOf(node.body, "lifecycle").map(({ body }) => attributeOf(body, "destroy"));
  if (destroy) return rewrite(file.span(destroy.value), "false");
  return /#|\/[/*]/.test(textOf(spanOf(block))) ? UNSUITED_TEXT : rewrite(spanOf(block), removedBlock(address));
}
