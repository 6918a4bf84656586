import type { Block, Expression } from "../hcl/ast.ts";
import { attributeOf, blocksOf, constantOf, stepsOf } from "../hcl/query.ts";
import { blocksNamed, type Located } from "./module.ts";
import type { ModuleInstance } from "./module-instance.ts";

/** A `moved`, `removed` or `import` block, with its addresses seen from the root. A key that varies is `[*]`. */
export interface Refactoring {
  readonly block: Located<Block>;
  readonly from: string | undefined;
  readonly to: string | undefined;
}

export function refactorings(modules: readonly ModuleInstance[], name: "moved" | "removed" | "import"): Refactoring[] {
  return modules.flatMap(({ module, prefix }) =>
    blocksNamed(module, name).map((block) => {
      const [from, to] = ["from", "to"].map((key) => addressOf(attributeOf(block.node.body, key)?.value));
      return { block, from: from && prefix + from, to: to && prefix + to };
    }),
  );
}

function addressOf(expression: Expression | undefined): string | undefined {
  const steps = expression && stepsOf(expression);
  const parts = steps?.map((step) => {
    if (typeof step === "string") return `.${step}`;
    const key = constantOf(step);
    return key === undefined ? "[*]" : `[${JSON.stringify(key)}]`;
  });
  return parts?.join("").slice(1);
}

/** Whether `target` is the address itself, or the resource or module that it is an instance or part of. */
export function covers(target: string | undefined, address: string): boolean {
  return target !== undefined && address.startsWith(target) && /^($|[.[])/.test(address.slice(target.length));
}

/** Whether a `removed` block only forgets the object. */
export function keepsObject({ block }: Refactoring): boolean {
  return blocksOf(block.node.body, "lifecycle").some(
    ({ body }) => constantOf(attributeOf(body, "destroy")?.value) === false,
  );
}

/** Where the `moved` blocks take an address, one after another. */
export function afterMoves(address: string, moves: readonly Refactoring[]): string {
  const unused = new Set(moves);
  let current = address;
  for (;;) {
    const move = moves.find((it) => unused.has(it) && applies(it, current));
    if (!move) return current;
    unused.delete(move);
    current = `${move.to}${current.slice(move.from?.length)}`;
  }
}

function applies({ from, to }: Refactoring, address: string): boolean {
  if (!from || !to || !covers(from, address)) return false;
  // A move to one instance takes one instance, not all of them.
  return !(to.endsWith("]") && address[from.length] === "[");
}

const STEP = /([\w-]+)(?:\[("(?:[^"\\]|\\.)*"|[\d*]+)\])?/g;

/** Whether two addresses can be one instance, where a key that is `*` or missing may be any. */
export function mayBeSameInstance(a: string, b: string): boolean {
  const [left = [], right = []] = [a, b].map((address) => [...address.matchAll(STEP)]);
  return (
    left.length === right.length &&
    left.every(([, name, key = "*"], index) => {
      const [, otherName, otherKey = "*"] = right[index] ?? [];
      return name === otherName && (key === otherKey || key === "*" || otherKey === "*");
    })
  );
}
