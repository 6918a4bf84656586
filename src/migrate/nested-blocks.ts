import type { SourceFile } from "../source/file.ts";
import type { Block, Body } from "../syntax/hcl/ast.ts";
import { blocksOf } from "../syntax/hcl/query.ts";
import type { Declaration } from "../terraform/module.ts";

/** A nested block as it is written. For a dynamic one, `body` is its content. */
export interface Nested {
  readonly file: SourceFile;
  readonly block: Block;
  readonly body: Body;
}

/** The blocks at a dotted path, dynamic ones too. */
export function nestedBlocks(declaration: Declaration, path: string): Nested[] {
  return path.split(".").reduce<Nested[]>(
    (outer, name) =>
      outer.flatMap(({ file, body }) =>
        body.items.flatMap((block): Nested[] => {
          if (block.kind !== "block") return [];
          if (block.name === name) return [{ file, block, body: block.body }];
          const isIt = block.name === "dynamic" && block.labels[0]?.value === name;
          return isIt ? blocksOf(block.body, "content").map((it) => ({ file, block, body: it.body })) : [];
        }),
      ),
    declaration.map(({ file, node }) => ({ file, block: node, body: node.body })),
  );
}
