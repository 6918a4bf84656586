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
  const best = inputs.reduce((best, input) => (input && (!best || input.depth < best.depth) ? input : best), undefined);
  return best && !best.isSensitive && inputs.some((it) => it?.isSensitive) ? { ...best, isSensitive: true } : best;
}

/** Records that an input computed the value, or chose it by a condition or an index. */
export function varying<T extends Value>(value: T, ...inputs: readonly (Input | undefined)[]): T {
  const variesWith = outermost([value.variesWith, ...inputs]);
  return variesWith === value.variesWith ? value : { ...value, variesWith };
}
