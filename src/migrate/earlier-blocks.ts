import { cached } from "../cached.ts";
import { groupBy } from "../group-by.ts";
import { isRepeated } from "../hand-over/computed-import.ts";
import { textOf } from "../source/file.ts";
import type { Block, Expression } from "../syntax/hcl/ast.ts";
import { attributeOf, constantOf, stepsOf } from "../syntax/hcl/query.ts";
import type { Declaration, Located, Module } from "../terraform/module.ts";
import { argumentOf, blocksNamed } from "../terraform/module.ts";
import type { Catalogue } from "./catalogue.ts";
import { blockAddressOf, typeIn } from "./references.ts";

/**
 * Renames both ends of the module's `moved` blocks. An environment that has not made such a move yet still has the
 * old address with the old type, so that is forgotten too.
 */
export function renameMoves(module: Module, catalogue: Catalogue, fileFor: (block: Located<Block>) => string): void {
  const moves = blocksNamed(module, "moved").map((block) => {
    const ends = ["from", "to"].flatMap((it) => attributeOf(block.node.body, it)?.value ?? []);
    return { block, ends, addresses: ends.map(blockAddressOf) };
  });
  const [byFrom, find] = [
    groupBy(moves, ({ addresses }) => addresses[0]),
    (it: string) => catalogue.find(module.directory, it),
  ];
  for (const { block, ends, addresses } of moves) {
    const reached = new Set(addresses);
    for (const address of reached) for (const next of byFrom.get(address) ?? []) reached.add(next.addresses[1] ?? "");
    for (const candidate of [...reached].flatMap((it) => find(it) ?? [])) {
      if (addresses.some((it) => it.split(".").at(-2) !== candidate.type)) continue;
      for (const end of ends) candidate.edit(typeIn(block.file, end, candidate.type), candidate.successor);
      for (const address of addresses) if (!find(address)) candidate.forget(fileFor(block), address);
    }
  }
}

/** Renames the targets of the module's `import` blocks. */
export function renameImports(module: Module, catalogue: Catalogue): void {
  for (const { file, node } of blocksNamed(module, "import")) {
    const to = attributeOf(node.body, "to")?.value;
    const candidate = catalogue.find(module.directory, blockAddressOf(to));
    if (to) candidate?.edit(typeIn(file, to, candidate.type), candidate.successor);
  }
}

const importsOf = cached((root: Module) =>
  groupBy(blocksNamed(root, "import"), ({ node }) => blockAddressOf(attributeOf(node.body, "to")?.value)),
);

/**
 * Terraform refuses two imports to one instance. So this gives the keys of the instances that the root imports already,
 * `all`, or a block whose instances cannot be told.
 */
export function alreadyImported(
  root: Module,
  address: string,
  blocks: readonly Declaration[],
): (string | number)[][] | "all" | Located<Block> {
  const repeated = blocks.filter(isRepeated);
  const loopText = (declaration: Declaration): string | undefined => {
    const argument = argumentOf(declaration, "for_each");
    return argument && textOf(argument.file.span(argument.node.value));
  };
  const rows: (string | number)[][] = [];
  for (const block of importsOf(root).get(address) ?? []) {
    const to = attributeOf(block.node.body, "to")?.value as Expression;
    const keys = (stepsOf(to) ?? []).filter((it) => typeof it !== "string");
    const constants = keys.map(constantOf).filter((it) => typeof it === "string" || typeof it === "number");
    const loop = loopText([block]);
    if (loop === undefined && repeated.length === 0) return "all";
    const isAlike =
      repeated.length === 1 &&
      repeated[0] === blocks[0] &&
      loop !== undefined &&
      loop === loopText(blocks[0] as Declaration);
    if (isAlike && blockAddressOf(keys[0]) === "each.key") return "all";
    if (loop !== undefined || constants.length !== repeated.length) return block;
    rows.push(constants);
  }
  return rows;
}
