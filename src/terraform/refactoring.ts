import type { Block } from "../syntax/hcl/ast.ts";
import { attributeOf, blocksOf, constantOf } from "../syntax/hcl/query.ts";
import type { Address } from "./address.ts";
import type { Located } from "./module.ts";
import { blocksNamed } from "./module.ts";
import type { ModuleInstance } from "./module-instance.ts";

/** A `moved` or `removed` block, with its addresses seen from the root. */
export interface Refactoring {
  readonly block: Located<Block>;
  readonly from: Address;
  /** Undefined for `removed`. */
  readonly to: Address | undefined;
}

export function refactorings(modules: readonly ModuleInstance[], name: "moved" | "removed"): Refactoring[] {
  return modules.flatMap(({ module, address }) =>
    blocksNamed(module, name).flatMap((block) => {
      const [from, to] = ["from", "to"].map((key) => address.resolve(attributeOf(block.node.body, key)?.value));
      return from ? { block, from, to } : [];
    }),
  );
}

/** Whether a `removed` block only forgets the object. Without `destroy`, OpenTofu forgets and Terraform destroys. */
export function keepsObject({ block }: Refactoring, isOpenTofu: boolean): boolean {
  const [destroy] = blocksOf(block.node.body, "lifecycle").map(({ body }) => attributeOf(body, "destroy"));
  return destroy ? constantOf(destroy.value) === false : isOpenTofu;
}

/** Where the `moved` blocks take an address, one after another. */
export function afterMoves(address: Address, moves: readonly Refactoring[]): Address {
  for (const move of moves) {
    const next = move.to && address.moved(move.from, move.to);
    if (next)
      return afterMoves(
        next,
        moves.filter((it) => it !== move),
      );
  }
  return address;
}
