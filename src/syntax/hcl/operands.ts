import type { Expression, Loop, TemplatePart } from "./ast.ts";
import { SPLAT_ITEM } from "./ast.ts";

/** An expression directly inside another, with the loops whose variables it can see. */
export interface Operand {
  readonly expression: Expression;
  readonly loops: readonly Loop[];
}

const operands = (expressions: readonly (Expression | undefined)[], loops: readonly Loop[] = []): Operand[] =>
  expressions.flatMap((expression) => (expression ? { expression, loops } : []));

export function operandsOf(node: Expression): Operand[] {
  switch (node.kind) {
    case "literal":
    case "variable":
      return [];
    case "template":
      return inTemplate(node.parts, []);
    case "member":
      return operands([node.target]);
    case "index":
      return operands([node.target, node.key]);
    case "splat":
      return [
        ...operands([node.target]),
        ...operands([node.each], [{ keyName: undefined, valueName: SPLAT_ITEM, collection: node.target }]),
      ];
    case "call":
      return operands(node.args);
    case "tuple":
      return operands(node.items);
    case "object":
      return operands(node.items.flatMap(({ key, value }) => [key, value]));
    case "for":
      return [...operands([node.collection]), ...operands([node.key, node.value, node.filter], [node])];
    case "parentheses":
      return operands([node.inner]);
    case "unary":
      return operands([node.operand]);
    case "binary":
      return operands([node.left, node.right]);
    case "conditional":
      return operands([node.condition, node.whenTrue, node.whenFalse]);
  }
}

function inTemplate(parts: readonly TemplatePart[], loops: readonly Loop[]): Operand[] {
  return parts.flatMap((part) => {
    if (part.kind === "text") return [];
    if (part.kind === "interpolation") return operands([part.value], loops);
    if (part.kind === "for") return [...operands([part.collection], loops), ...inTemplate(part.body, [...loops, part])];
    return [...operands([part.condition], loops), ...inTemplate([...part.whenTrue, ...part.whenFalse], loops)];
  });
}
