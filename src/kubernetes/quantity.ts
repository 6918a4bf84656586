const DECIMAL_UNITS = ["n", "u", "m", "", "k", "M", "G", "T", "P", "E"];
const BINARY_UNITS = ["", "Ki", "Mi", "Gi", "Ti", "Pi", "Ei"];
const SYNTAX = /^\+?(\d{0,20})(?:\.(\d{0,20}))?([numkMGTPE]|[KMGTPE]i|[eE][+-]?\d\d?)?$/;
const ONE = 10n ** 9n;

interface Quantity {
  readonly nanos: bigint;
  readonly format: "binary" | "decimal" | "exponent";
  /** The server's parser takes the text for canonical and keeps it, as it does with `1.250`. */
  readonly isKept: boolean;
}

function roundUp(value: bigint, step: bigint): bigint {
  return ((value + step - 1n) / step) * step;
}

function parse(text: string): Quantity | undefined {
  const [, whole = "", fraction = "", suffix = ""] = SYNTAX.exec(text) ?? [];
  if (whole + fraction === "") return undefined;
  const digits = (whole.replace(/^0+/, "") || "0") + fraction;
  const [binary, decimal] = [BINARY_UNITS.indexOf(suffix), DECIMAL_UNITS.indexOf(suffix)];
  const format = binary > 0 ? "binary" : decimal < 0 ? "exponent" : "decimal";
  const scale = { binary: 0, decimal: 3 * decimal - 9, exponent: Number(suffix.slice(1)) }[format] - fraction.length;
  const mantissa = BigInt(digits) * 1024n ** BigInt(Math.max(0, binary)) * ONE;
  const factor = 10n ** BigInt(Math.abs(scale));
  const nanos = scale < 0 ? roundUp(mantissa, factor) / factor : mantissa * factor;
  const isKept =
    format === "binary" ? fraction === "" && BigInt(digits) % 8n !== 0n : scale % 3 === 0 && !/^0|000$/.test(digits);
  // The server clamps what is beyond 64 bits.
  return nanos < 2n ** 63n * ONE ? { nanos, format, isKept } : undefined;
}

function write({ nanos, format }: Quantity): string {
  if (nanos === 0n) return "0";
  const isBinary = format === "binary" && nanos >= 1024n * ONE && nanos % ONE === 0n;
  const [base, units] = isBinary ? [1024n, BINARY_UNITS] : [1000n, DECIMAL_UNITS];
  let [count, unit] = [isBinary ? nanos / ONE : nanos, 0];
  for (; count % base === 0n && unit < units.length - 1; unit += 1) count /= base;
  return format === "exponent" && unit !== 3 ? `${count}e${3 * unit - 9}` : `${count}${units[unit]}`;
}

/** What the API server gives back for a quantity. Undefined for what is negative or no quantity. */
export function storedForm(text: string): string | undefined {
  const quantity = parse(text);
  return quantity && (quantity.isKept ? text : write(quantity));
}

/** A text that the server keeps. A fraction of a byte, as in `1.7Gi`, is rounded up to a unit that people read. */
export function stableForm(text: string): { text: string; isRounded: boolean } | undefined {
  const quantity = parse(text);
  if (!quantity) return undefined;
  const isRounded = quantity.format === "binary" && quantity.nanos % ONE !== 0n;
  const unit = ONE * (quantity.nanos >= 100n * 2n ** 20n * ONE ? 2n ** 20n : 1024n);
  // Most quantities are rounded up to thousandths.
  const nanos = roundUp(quantity.nanos, isRounded ? unit : ONE / 1000n);
  return { text: storedForm(write({ ...quantity, nanos })) as string, isRounded: nanos !== quantity.nanos };
}

/** The text that the provider sends for a number: ten significant digits, as Go's `%.10g` writes them. */
export function numberAsSent(value: number): string {
  const rounded = Number(value.toPrecision(10));
  return rounded >= 1e10 ? rounded.toExponential() : String(rounded);
}

/** -1, 0 or 1 as `a` is less than, equal to or more than `b`. Undefined unless both are quantities. */
export function compareQuantities(a: string, b: string): number | undefined {
  const [left, right] = [parse(a.trim()), parse(b.trim())];
  return left && right && Math.sign(Number(left.nanos - right.nanos));
}

/** Whether the server can read it. It takes more than is sensible, such as a suffix alone. */
export function isQuantity(text: string): boolean {
  return text !== "" && /^[+-]?\d*(\.\d*)?([numkMGTPE]|[KMGTPE]i|[eE][+-]?\d+)?$/.test(text.trim());
}

export function signOfQuantity(text: string): number | undefined {
  const size = compareQuantities(text.replace(/^-/, ""), "0");
  return size && text.startsWith("-") ? -1 : size;
}

export function isWholeQuantity(text: string): boolean | undefined {
  const quantity = parse(text);
  return quantity && quantity.nanos % ONE === 0n;
}

/** Like `compareQuantities`, where one of them may be negative. */
export function compareSigned(a: string, b: string): number | undefined {
  const [left, right] = [signOfQuantity(a), signOfQuantity(b)];
  if (left === undefined || right === undefined) return undefined;
  return left === right ? compareQuantities(a, b) : Math.sign(left - right);
}
