/** Repository text for one line of output: what could move the cursor, hide text or reorder it is shown as an escape. */
export function printable(text: string): string {
  return text.replaceAll("\uFEFF", "").replace(/(?!\t)[\p{Cc}\p{Bidi_Control}\p{Zl}\p{Zp}]/gu, unicodeEscape);
}

/** Indented JSON that is as safe on a terminal, and parses to the same value. */
export function printableJson(value: unknown): string {
  return `${JSON.stringify(value, null, 2).replace(/(?!\n)[\p{Cc}\p{Bidi_Control}]/gu, unicodeEscape)}\n`;
}

function unicodeEscape(character: string): string {
  return `\\u${character.charCodeAt(0).toString(16).padStart(4, "0")}`;
}
