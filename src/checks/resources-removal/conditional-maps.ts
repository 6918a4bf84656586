import { Code, NewBlock, set } from "../../edit/intent.ts";
import { textOf } from "../../source/file.ts";
import type { Block, Expression } from "../../syntax/hcl/ast.ts";
import { parseHcl } from "../../syntax/hcl/parse.ts";
import { attributeOf, blocksOf } from "../../syntax/hcl/query.ts";
import type { Cursor } from "../../value/cursor.ts";
import type { Remedy } from "../support/remedy.ts";
import { remedy } from "../support/remedy.ts";

/** Turns `dynamic "resources"` over `CONDITION ? [1] : []` into a block that is always there. */
export function conditionalMaps(resources: Cursor): Remedy[] {
  const [entry, ...others] = resources.entries;
  if (!entry?.style || others.length > 0 || entry.span.file.path.endsWith(".json")) return [];
  const source = `${textOf(entry.span).replaceAll("\r\n", "\n")}\n`;
  const { body, comments } = parseHcl(source);
  const block = (body.items[0] as Block).body;
  const loop = attributeOf(block, "for_each")?.value;
  const [content] = blocksOf(block, "content");
  const usesIterator = attributeOf(block, "iterator") !== undefined || /(?<![\w.])resources\.(key|value)/.test(source);
  if (loop?.kind !== "conditional" || !content || comments.length > 0 || usesIterator || source.includes("<<"))
    return [];
  const lengths = [loop.whenTrue, loop.whenFalse].map((it) => (it.kind === "tuple" ? it.items.length : "?")).join();
  if (lengths !== "1,0" && lengths !== "0,1") return [];

  // The maps move out of `content`, and so one level to the left.
  const step = /\n([ \t]*)\S/.exec(source)?.[1]?.slice(/\n([ \t]*)\}\n$/.exec(source)?.[1]?.length) ?? "";
  const written = ({ start, end }: Expression): string => source.slice(start, end).replaceAll(`\n${step}`, "\n");
  const fields = content.body.items.map((item) => {
    if (item.kind !== "attribute") return undefined;
    const map = item.value.kind === "conditional" ? `(${written(item.value)})` : written(item.value);
    return [
      item.name,
      new Code(`${written(loop.condition)} ? ${lengths === "1,0" ? `${map} : {}` : `{} : ${map}`}`),
    ] as const;
  });
  if (!fields.every((it) => it !== undefined)) return [];
  return remedy("conditional-maps", "Put the condition on each map", [
    set(resources, new NewBlock(Object.fromEntries(fields)), { insteadOf: entry }),
  ]);
}
