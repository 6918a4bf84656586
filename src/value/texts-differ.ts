import { hasHole } from "./unknown.ts";

/** Whether two texts differ whatever fills their holes, as `${var.env}-old` and `${var.env}-new` do. */
export function textsDiffer(a: string, b: string): boolean {
  const [left = [], right = []] = [a, b].map((text): string[] => text.match(/\uE000[\da-f]+\uE001|./gs) ?? []);
  while (left.length > 0 && left.at(-1) === right.at(-1)) for (const side of [left, right]) side.pop();
  const start = left.findIndex((token, index) => token !== right[index]);
  const [restOfLeft = [], restOfRight = []] = [left, right].map((side) => side.slice(start < 0 ? left.length : start));
  const isKnown = (token: string | undefined): boolean => token !== undefined && !hasHole(token);
  if (restOfLeft.length === 0 || restOfRight.length === 0) return [...restOfLeft, ...restOfRight].some(isKnown);
  return [0, -1].some((end) => isKnown(restOfLeft.at(end)) && isKnown(restOfRight.at(end)));
}
