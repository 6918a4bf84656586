import type { Block, Expression } from "../syntax/hcl/ast.ts";
import { attributeOf } from "../syntax/hcl/query.ts";
import type { Value } from "../value/value.ts";
import type { Address } from "./address.ts";
import { evaluate } from "./evaluate.ts";
import type { Located } from "./module.ts";
import type { ModuleInstance } from "./module-instance.ts";
import { repetitionOf } from "./repetition.ts";

/** One instance of an `import` block. */
export interface Import {
  readonly block: Located<Block>;
  readonly module: ModuleInstance;
  readonly to: Address;
  /** Absent where the block names the object by `identity`. */
  readonly id: Value | undefined;
  readonly identity: Value | undefined;
}

export function evaluateImport(module: ModuleInstance, block: Located<Block>): Import[] {
  const argument = (name: string): Expression | undefined => attributeOf(block.node.body, name)?.value;
  return repetitionOf([block], module.scopeIn(block.file)).instances.flatMap(({ scope }) => {
    const to = module.address.resolve(argument("to"), (key) => {
      const value = evaluate(key, scope);
      return value.kind === "scalar" ? value.value : undefined;
    });
    const [id, identity] = [argument("id"), argument("identity")].map((it) => it && evaluate(it, scope));
    return to ? { block, module, to, id, identity } : [];
  });
}
