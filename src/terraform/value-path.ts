import type { Expression, ExpressionOf } from "../syntax/hcl/ast.ts";
import { constantOf } from "../syntax/hcl/query.ts";
import type { Primitive } from "../value/value.ts";

/** Any item of a list. */
export const ANY_ITEM = -1;
/** Any key of a map. */
export const ANY_KEY = null;

/** The way to a part of a value. Without steps it is the whole, or a part that cannot be named. */
export type ValuePath = readonly (string | number | typeof ANY_KEY)[];

const KEEPS_PATH =
  /^(abspath|chomp|coalesce|coalescelist|file|indent|(json|yaml)(de|en)code|manifest_decode|merge|(non)?sensitive|replace|tomap|trim(space|prefix|suffix)?|try)$/;
const REARRANGES_ITEMS = /^(compact|concat|distinct|reverse|slice|tolist|toset|values)$/;

/** The path in the element of a collection. A splat takes what is no list as a list of one. */
export function pathInElement(path: ValuePath, isSplat: boolean): ValuePath {
  return isSplat && typeof path[0] !== "number" ? path : path.slice(1);
}

/** Where a part of an operand ends up in the expression around it. Undefined if it is left behind. */
export function pathInParent(parent: Expression, operand: Expression, path: ValuePath): ValuePath | undefined {
  switch (parent.kind) {
    case "parentheses":
      return path;
    case "member":
      return picked(path, parent.name);
    case "index":
      return operand === parent.target ? picked(path, constantOf(parent.key)) : [];
    case "splat":
      return [ANY_ITEM, ...path];
    case "tuple":
      return [parent.items.indexOf(operand), ...path];
    case "object": {
      const item = parent.items.find(({ value }) => value === operand);
      return item ? [constantOf(item.key)?.toString() ?? ANY_KEY, ...path] : [];
    }
    case "for":
      if (operand !== parent.value) return [];
      return [...(parent.key ? [ANY_KEY] : []), ...(parent.key && !parent.grouped ? [] : [ANY_ITEM]), ...path];
    case "conditional":
      return operand === parent.condition ? [] : path;
    case "template":
      return parent.parts.length === 1 && parent.parts[0]?.kind === "interpolation" ? path : [];
    case "call":
      return pathInResult(parent, operand, path);
    default:
      return [];
  }
}

/** Whether other inputs could make the expression pick another part of the operand, or another operand. */
export function chooses(parent: Expression, operand: Expression): boolean {
  if (parent.kind === "conditional") return operand !== parent.condition;
  if (parent.kind === "index") return operand === parent.target && constantOf(parent.key) === undefined;
  if (parent.kind !== "call") return false;
  if (parent.name === "lookup") return operand !== parent.args[0] || constantOf(parent.args[1]) === undefined;
  return /^(coalesce|coalescelist|try)$/.test(parent.name) && operand !== parent.args[0];
}

function picked(path: ValuePath, key: Primitive | undefined): ValuePath | undefined {
  const [step, ...rest] = path;
  const isOpen = key === undefined || step === undefined || step === ANY_KEY || step === ANY_ITEM;
  return isOpen || String(step) === String(key) ? rest : undefined;
}

/** Text counts as having the parts of the document in it, so that a path lasts from `file` to `yamldecode`. */
function pathInResult(call: ExpressionOf<"call">, operand: Expression, path: ValuePath): ValuePath | undefined {
  const name = call.name.split("::").at(-1) as string;
  if (path.length === 0 || call.spread) return [];
  if (KEEPS_PATH.test(name) || (name === "templatefile" && operand === call.args[0])) return path;
  if (REARRANGES_ITEMS.test(name)) return [ANY_ITEM, ...path.slice(1)];
  if (name === "split" || name === "manifest_decode_multi") return [ANY_ITEM, ...path];
  if (name === "one" || name === "element") return path.slice(1);
  if (name === "lookup") return operand === call.args[0] ? picked(path, constantOf(call.args[1])) : path;
  if (name === "keys" || name === "length") return path.length > 1 ? undefined : [];
  if (name !== "flatten") return [];
  const firstKey = path.findIndex((step) => typeof step !== "number");
  return [ANY_ITEM, ...(firstKey < 0 ? [] : path.slice(firstKey))];
}

/** The part of a variable's type at a path: `any`, `string`, `number`, `bool`, or `structure` for all else. */
export function typeAt(type: Expression | undefined, path: ValuePath): string {
  if (!type) return "any";
  // A string may hold a document, whose parts the path then names.
  if (type.kind === "variable") return type.name;
  const [inner] = type.kind === "call" ? type.args : [];
  if (type.kind === "call" && type.name === "optional") return typeAt(inner, path);
  if (!inner || path.length === 0 || inner.kind === "tuple") return "structure";
  if (inner.kind !== "object") return typeAt(inner, path.slice(1));
  const attribute = inner.items.find(({ key }) => constantOf(key) === path[0]);
  return attribute ? typeAt(attribute.value, path.slice(1)) : "structure";
}
