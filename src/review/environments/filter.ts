import { closest } from "fastest-levenshtein";
import { InputError } from "../../errors.ts";
import { isInputFile } from "../../terraform/files.ts";
import type { Unit } from "../load/units.ts";
import type { Review } from "../review.ts";
import { environmentName, isCalled } from "./environment.ts";
/** Applies `--environment`. The others are still loaded where a fix must be shown to hold in them. */
export class EnvironmentFilter {
  readonly #passedOver = new Set<string>();
  #hasMatched = false;

  constructor(private readonly review: Review) {}

  /** `variations` are the units that try the values which the unit's text names. */
  wants({ environment, hasNamedSiblings }: Unit, variations: readonly Unit[]): boolean {
    const wanted = this.review.settings.environment;
    if (wanted === undefined) return true;
    const name = environmentName(environment);
    if (isCalled(name, wanted)) {
      this.#hasMatched = true;
      return true;
    }
    if (name !== undefined) this.#passedOver.add(name);
    // A root that has no environments, or whose default is the one asked for, is reviewed as it is.
    return (
      name === undefined &&
      !hasNamedSiblings &&
      !variations.some((it) => isCalled(environmentName(it.environment), wanted))
    );
  }

  /** A misspelt name must not pass for an environment in which nothing was found. */
  assertKnown(): void {
    const { settings, head } = this.review;
    const wanted = settings.environment;
    if (wanted === undefined || this.#hasMatched || this.#passedOver.size === 0) return;
    const names = [...this.#passedOver, ...Object.keys(settings.environments ?? {})];
    const isInPath = (path: string): boolean => isInputFile(path) && isCalled(path.replaceAll(".", "/"), wanted);
    if (names.includes(wanted) || [...head.entries.keys()].some(isInPath)) return;
    throw new InputError(
      `there is no environment ${JSON.stringify(wanted)}; did you mean "${closest(wanted, names)}"?`,
    );
  }
}
