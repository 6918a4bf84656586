import type { Expression } from "../syntax/hcl/ast.ts";
import type { Value } from "../value/value.ts";
import { asString, isNull } from "../value/value.ts";

export const WORKSPACE = "terraform.workspace";

/** An open variable of the root, or the workspace, by which the text picks among values. */
export interface Selector {
  /** The values that the text names for it. */
  readonly values: Set<string>;
  /** Those of them that only a map's keys name. */
  readonly keys: Set<string>;
  /** It has no value at all, not even a default. */
  readonly isUnset: boolean;
  readonly fallback: string | undefined;
  /** Any other value fails, so a run must give one of these. */
  isRequired: boolean;
}

/**
 * Notes how a run uses its selectors, so that each named value can be reviewed as an environment. In the run that leaves
 * a selector unset, it stands for any value that the text does not name.
 */
export class Selectors {
  readonly byName = new Map<string, Selector>();

  readonly #tried = new Set<Expression>();

  /** An alternative of `try` that has another after it may miss its keys. */
  mayFail(alternative: Expression): void {
    for (let it = alternative; it.kind === "index" || it.kind === "member"; it = it.target) this.#tried.add(it);
  }

  /** `table[key]`. True if it misses, as the key is unset and a `try` allows for that. */
  index(written: Expression, table: Value, key: Value): boolean {
    const selector = this.#keysOf(table, key);
    if (!selector) return false;
    selector.isRequired ||= !this.#tried.has(written);
    return selector.isUnset && !selector.isRequired;
  }

  /** A path such as `config/${var.env}.yaml`, for which the files name the values. */
  path(subject: Value, names: readonly string[]): void {
    const selector = names.length > 0 ? this.#selectorOf(subject) : undefined;
    if (!selector) return;
    selector.isRequired = true;
    for (const name of names) selector.values.add(name);
  }

  /** `lookup(table, key, fallback)`. Gives the fallback for an unset selector. */
  lookup([table, key, fallback]: readonly Value[]): Value | undefined {
    const selector = table && key && this.#keysOf(table, key);
    if (!selector) return undefined;
    // An empty fallback only keeps the lookup from failing, and is meant for no real run.
    selector.isRequired ||= !fallback || isNull(fallback) || asString(fallback) === "";
    return selector.isUnset && !selector.isRequired ? fallback : undefined;
  }

  /** `subject == option`, or `contains(options, subject)`. True if the subject is unset, and so none of them. */
  isNoneOf(subject: Value, options: readonly Value[]): boolean {
    const names = options.flatMap(
      (it) => (it.kind === "scalar" && typeof it.value === "string" && !it.variesWith && it.value) || [],
    );
    const selector = names.length > 0 && names.length === options.length ? this.#selectorOf(subject) : undefined;
    for (const name of selector ? names : []) {
      selector?.values.add(name);
      selector?.keys.delete(name);
    }
    return selector?.isUnset ?? false;
  }

  #keysOf(table: Value, key: Value): Selector | undefined {
    if (table.kind !== "map" || table.rest || table.style === "hcl-body" || table.fields.size === 0) return undefined;
    const selector = this.#selectorOf(key);
    for (const name of selector ? table.fields.keys() : []) {
      if (!selector?.values.has(name)) selector?.keys.add(name);
      selector?.values.add(name);
    }
    return selector;
  }

  #selectorOf(value: Value): Selector | undefined {
    const name = value.kind === "scalar" || value.kind === "unknown" ? value.selector : undefined;
    if (name && !this.byName.has(name)) {
      const [isUnset, fallback] = [value.kind === "unknown", asString(value)];
      this.byName.set(name, { values: new Set(), keys: new Set(), isUnset, fallback, isRequired: false });
    }
    return name ? this.byName.get(name) : undefined;
  }
}
