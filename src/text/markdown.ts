const LONGEST_QUOTE = 400;

/** Text from the repository as a one-line code span, inside which Markdown, HTML and mentions mean nothing. */
export function code(text: string): string {
  const line = text
    .replace(/\s*\n\s*/g, " ")
    .replace(/[\p{Cc}\p{Cf}\p{Zl}\p{Zp}]/gu, " ")
    .replaceAll("`", "'")
    .replaceAll("<!--", "<! --");
  if (line.trim() === "") return `\`"${line}"\``;
  return `\`${line.length > LONGEST_QUOTE ? `${line.slice(0, LONGEST_QUOTE)}…` : line}\``;
}

/** "a", "a and b", "a, b and c". */
export function listed(items: readonly string[]): string {
  return items.length < 2 ? items.join("") : `${items.slice(0, -1).join(", ")} and ${items.at(-1)}`;
}
