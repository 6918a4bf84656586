import type { Value } from "../value/value.ts";
import { asNumber } from "../value/value.ts";
import type { Shape } from "./shapes.ts";

/** Whether a value is of the shape's sort. `converts`: text, numbers and booleans are turned into each other on the way. */
export function fitsSort(value: Value, { sort, isLoose }: Shape, converts: boolean): boolean {
  if (value.kind === "unknown" || sort === "any" || isLoose) return true;
  if (value.kind !== "scalar") return value.kind === "list" ? sort === "list" : sort === "map" || sort === "object";
  const plain = value.value;
  if (plain === null) return true;
  const number = typeof plain === "number" || converts ? asNumber(value) : undefined;
  switch (sort) {
    case "list":
    case "map":
    case "object":
      return false;
    case "boolean":
      return (
        typeof plain === "boolean" || (converts && typeof plain === "string" && /^([01tf]|true|false)$/i.test(plain))
      );
    case "int32":
    case "int64":
      return Number.isInteger(number);
    case "number":
      return number !== undefined;
    case "intOrString":
      return converts || typeof plain === "string" || Number.isInteger(number);
    case "quantity":
      return converts || typeof plain !== "boolean";
    default:
      return converts || typeof plain === "string";
  }
}
