/** Parses a generated table when it is first used. */
export function lazyTable<Table>(json: string): () => Table {
  let table: Table | undefined;
  return () => {
    table ??= JSON.parse(json) as Table;
    return table;
  };
}

/** Keys come from repositories, and `constructor` is no row. */
export function rowIn<Row>(rows: Readonly<Record<string, Row>> | undefined, key: string | undefined): Row | undefined {
  return rows && key !== undefined && Object.hasOwn(rows, key) ? rows[key] : undefined;
}
