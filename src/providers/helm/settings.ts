import type { Cursor, Step } from "../../value/cursor.ts";
import type { Primitive } from "../../value/value.ts";

export const SETTING_LISTS = ["set", "set_list", "set_sensitive", "set_wo"] as const;

/** One item of `set` or its like, whether that is written as blocks or as a list. */
export interface Setting {
  readonly list: (typeof SETTING_LISTS)[number];
  readonly name: Cursor;
  readonly value: Cursor;
  readonly type: Cursor;
}

export function settingsOf(release: Cursor): Setting[] {
  return SETTING_LISTS.flatMap((list) =>
    release
      .field(list)
      .items()
      .map((item) => ({ list, name: item.field("name"), value: item.field("value"), type: item.field("type") })),
  );
}

/** The parts of a text between the separators that no backslash escapes, with their escapes. */
export function splitBare(text: string, separator: string): string[] {
  const parts = [""];
  for (const [token] of text.matchAll(/\\?./gs)) {
    if (token === separator) parts.push("");
    else parts[parts.length - 1] += token;
  }
  return parts;
}

export function unescaped(text: string): string {
  return text.replace(/\\(.)/gs, "$1");
}

/** The keys and indexes that Helm reads in the name of a setting. */
export function keysOfName(name: string): Step[] {
  return splitBare(name, ".").flatMap((part) => {
    const [, key = "", indexes = ""] = /^(.*?)((?:(?<!\\)\[\d+\])*)$/s.exec(part) ?? [];
    return [unescaped(key), ...(indexes.match(/\d+/g) ?? []).map(Number)];
  });
}

/** What Helm makes of a text that has no `type`. */
export function coerced(text: string): Primitive {
  if (/^(true|false)$/i.test(text)) return text.toLowerCase() === "true";
  if (/^null$/i.test(text)) return null;
  return /^(0|[-+]?[1-9]\d{0,17})$/.test(text) ? Number(text) : text;
}
