import { LIMITS } from "../limits.ts";

/** The evaluation steps that all root modules of one review share, so that many costly ones are bounded like one. */
export class Budget {
  #left: number = LIMITS.reviewSteps;

  /** What a run may spend in all, given the steps that the size of its files entitles it to. */
  limitFor(ownShare: number): number {
    return Math.min(LIMITS.rootSteps, ownShare + this.#left);
  }

  settle(steps: number, ownShare: number): void {
    this.#left = Math.max(0, this.#left - Math.max(0, steps - ownShare));
  }
}
