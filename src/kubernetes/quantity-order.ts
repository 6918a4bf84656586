const QUANTITY = /^([+-]?(?:\d+\.?\d*|\.\d+))(?:([KMGTPE])i|([numkMGTPE])|[eE]([+-]?\d+))?$/;

function amountOf(text: string): number | undefined {
  const [, number, binary, decimal, exponent] = QUANTITY.exec(text) ?? [];
  if (number === undefined) return undefined;
  if (binary) return Number(number) * 1024 ** ("KMGTPE".indexOf(binary) + 1);
  return Number(`${number}e${decimal ? 3 * ("num kMGTPE".indexOf(decimal) - 3) : (exponent ?? 0)}`);
}

/** -1, 0 or 1 as `a` is less than, equal to or more than `b`. Undefined unless both are quantities. */
export function compareQuantities(a: string, b: string): number | undefined {
  const [left, right] = [amountOf(a), amountOf(b)];
  return left === undefined || right === undefined ? undefined : Math.sign(left - right);
}
