// What a file in fixtures/rules imports.
import type { Fixtures } from "./fixture.ts";

export type * from "./fixture.ts";
export * from "./hooks.ts";
export * from "./manifests.ts";
export { added, changed, removed, text } from "./text.ts";
export * from "./typed.ts";

/** Fixtures for each name in a list, or each row of a table, to spread among the others. */
export function each<Row>(
  rows: Readonly<Record<string, Row>> | readonly string[],
  make: (name: string, row: Row) => Fixtures,
): Fixtures {
  const entries = Array.isArray(rows) ? rows.map((name) => [name, name]) : Object.entries(rows);
  return Object.assign({}, ...entries.map(([name, row]) => make(name, row)));
}
