import type { Value } from "./value.ts";

/** A variable, which another run or another caller can set otherwise. */
export interface Input {
  /** Such as `var.env`. */
  readonly name: string;
  /** How many module calls lie between the root and the module that declares it. */
  readonly depth: number;
  /** This input, or another that has a part in the value, says `sensitive = true`. */
  readonly isSensitive?: boolean;
}

/** The one nearest to the root, since whatever varies with it varies in every module below as well. */
export function outermost(inputs: readonly (Input | undefined)[]): Input | undefined {
  return inputs.reduce(outer, undefined);
}

export function outer(first: Input | undefined, second: Input | undefined): Input | undefined {
  if (!first || !second) return first ?? second;
  const best = second.depth < first.depth ? second : first;
  return !best.isSensitive && (first.isSensitive || second.isSensitive) ? { ...best, isSensitive: true } : best;
}

/** Records that an input computed the value, or chose it by a condition or an index. */
export function varying<T extends Value>(value: T, ...inputs: readonly (Input | undefined)[]): T {
  const variesWith = inputs.reduce(outer, value.variesWith);
  return variesWith === value.variesWith ? value : { ...value, variesWith };
}
