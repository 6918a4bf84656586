/** Removes the indentation that all lines share, and the blank lines around them. */
export function dedent(source: string): string {
  const lines = source
    .replace(/^\s*\n/, "")
    .trimEnd()
    .split("\n");
  const margin = Math.min(...lines.filter((line) => line.trim()).map((line) => line.search(/\S/)));
  return lines.map((line) => line.slice(margin).trimEnd()).join("\n");
}

/** A template whose values are indented to where they stand. A line that holds only an empty value is dropped. */
export function text(parts: TemplateStringsArray, ...values: readonly (string | undefined)[]): string {
  let result = parts[0] ?? "";
  for (const [index, value = ""] of values.entries()) {
    const line = result.slice(result.lastIndexOf("\n") + 1);
    const next = parts[index + 1] ?? "";
    if (value === "" && line.trim() === "" && next.startsWith("\n")) result = result.slice(0, -line.length - 1);
    result += dedent(value).replaceAll("\n", `\n${/^ */.exec(line)?.[0]}`) + next;
  }
  return dedent(result);
}

function mark(marker: string, source: string): string {
  return dedent(source).replace(/^/gm, `${marker} `);
}

/** Marks lines as only in the base. */
export function removed(source: string): string {
  return mark("<", source);
}

/** Marks lines as only in the head. */
export function added(source: string): string {
  return mark(">", source);
}

export function changed(from: string, to: string): string {
  return `${removed(from)}\n${added(to)}`;
}

/** One side of a text with marked lines. */
export function side(source: string, keep: "<" | ">"): string {
  return source.replace(/^( *)([<>])(?: |$)(.*\r?\n?)/gm, (_, indent: string, marker: string, rest: string) =>
    marker === keep ? indent + rest : "",
  );
}
