import { LIMITS } from "../../limits.ts";
import type { Selector } from "../../terraform/selectors.ts";
import { listed } from "../../text/markdown.ts";
import type { Sides, Unit } from "../load/units.ts";
import type { Gap } from "../result.ts";
import { NO_FLAGS } from "./environment.ts";

/** With more selectors than this, their values are tried one selector at a time. */
const COMBINED_SELECTORS = 2;

export interface Variation {
  /** The unit with one more selector set, for each value that the text names. */
  readonly units: readonly Unit[];
  /** No real run leaves its selectors as they are in this unit. */
  readonly isUnreal: boolean;
}

/** Makes environments of the values that maps and conditions name for an open variable or the workspace. */
export class NamedValues {
  readonly gaps: Gap[] = [];
  /** For each unit that was varied, by its first form: the choices that are taken, and the selectors that it had. */
  readonly #families = new Map<Unit, { readonly tried: Set<string>; readonly selectors: ReadonlySet<string> }>();

  vary({ unit, base, head }: Sides): Variation {
    const { environment = NO_FLAGS, variedFrom = unit } = unit;
    const [before, after] = [base, head].map((root) => root?.run?.selectors.byName ?? new Map<string, Selector>());
    // Where a var file or Terragrunt gives the inputs, a default that they leave alone is the value.
    const open = [...new Map([...(before ?? []), ...(after ?? [])])].filter(
      ([, it]) => it.isUnset || environment.name === undefined,
    );
    if (open.length === 0 || !head) return { units: [], isUnreal: false };
    const family = this.#families.get(variedFrom) ?? {
      tried: new Set<string>(),
      selectors: new Set(open.map(([name]) => name)),
    };
    this.#families.set(variedFrom, family);

    const own = open.find(([, { values }]) => environment.name !== undefined && values.has(environment.name));
    const needed = own ?? open.find(([name]) => after?.get(name)?.isUnset && after.get(name)?.isRequired);
    const isCombined = unit === variedFrom || family.selectors.size <= COMBINED_SELECTORS;
    const next = needed
      ? [needed]
      : open.filter(([name]) => isCombined || !family.selectors.has(name) || unit.isFirstReal);
    const units = next.flatMap(([name, selector]) => {
      const [old, now] = [before?.get(name), after?.get(name)];
      const values = own
        ? [environment.name as string]
        : [...new Set([...(now?.values ?? []), ...(now?.isRequired ? [] : (old?.values ?? []))])];
      return values
        .filter((value) => value !== selector.fallback)
        .map(
          (value): Unit => ({
            ...unit,
            variedFrom,
            isFirstReal: needed !== undefined,
            environment: {
              ...environment,
              chosen: new Map(environment.chosen).set(name, value),
              // A new key of a map is a new environment, and not an edit of what the fallback gave.
              isNew:
                environment.isNew === true ||
                (old !== undefined && !old.values.has(value) && (old.isRequired || now?.keys.has(value) === true)),
            },
          }),
        );
    });
    return { units: units.filter((it) => this.#admits(it, family.tried)), isUnreal: needed !== undefined };
  }

  #admits({ head, environment }: Unit, tried: Set<string>): boolean {
    const key = JSON.stringify([...(environment?.chosen ?? [])].sort());
    if (tried.has(key)) return false;
    if (tried.add(key).size === LIMITS.namedValues + 1) {
      const names = listed([...(environment?.chosen?.keys() ?? [])]);
      this.gaps.push({
        file: head || ".",
        reason: `only ${LIMITS.namedValues} of the values that its maps and conditions name were tried, and not all of ${names}`,
        kind: "unplaced",
      });
    }
    return tried.size <= LIMITS.namedValues;
  }
}
