import type { Span } from "../../source/file.ts";
import { textOf } from "../../source/file.ts";

const SECRET_KIND = /\bkind["']?\s*:\s*["']?Secret\b(?!\w)/;
const VALUES_KEY = /(?<![\w.-])["']?(?:(?:string|binary)[_-]?)?data["']?\s*:/i;
/** At the top of a Secret, every other key may be a misspelt `data`. */
const OTHER_KEY = /^\s*["']?(?!(?:apiVersion|kind|metadata|type|immutable)["']?\s*:)[\w.-]+["']?\s*:/;
const ENTRY = /^\s*(?:"[^"]*"|'[^']*'|[\w.${}-]+)\s*:(?:\s+|$)/;
const MARKER = /^\s*---(\s|$)/;

/**
 * Where the Secrets in some YAML or JSON have their values. It goes by indentation alone, so that it also works for
 * templates and for text that does not parse.
 */
export function yamlSecretValues({ file, start, end }: Span): Span[] {
  if (!SECRET_KIND.test(file.text.slice(start, end))) return [];
  const documents: Span[][] = [[]];
  let margin = Infinity;
  for (let number = file.lineAt(start); number <= file.lineAt(end); number += 1) {
    const text = file.line(number);
    // In a heredoc everything is indented, and deeper dashes are part of a value.
    if (MARKER.test(text) && indentOf(text) <= margin) documents.push([]);
    else documents.at(-1)?.push(file.lineSpan(number));
    if (/^\s*(apiVersion|kind):/.test(text)) margin = Math.min(margin, indentOf(text));
  }
  const textIn = (line: Span): string => file.text.slice(line.start, line.end);
  return documents.filter((lines) => lines.some((it) => SECRET_KIND.test(textIn(it)))).flatMap(valuesIn);
}

function indentOf(text: string): number {
  return text.search(/\S|$/);
}

function valuesIn(lines: readonly Span[]): Span[] {
  const values: Span[] = [];
  const top = indentOf(lines.map(textOf).find((it) => SECRET_KIND.test(it)) ?? "");
  let [holder, entries]: (number | undefined)[] = [];
  for (const line of lines) {
    const text = line.file.text.slice(line.start, line.end);
    const indent = indentOf(text);
    const from = (offset: number): void => {
      if (offset < text.length) values.push({ ...line, start: line.start + offset });
    };
    if (/^\s*($|%\{[^}]*\}\s*$)/.test(text) || (text[indent] === "#" && indent <= (entries ?? Infinity))) continue;
    if (holder !== undefined && indent > holder) {
      entries ??= indent;
      from(indent > entries ? indent : (ENTRY.exec(text)?.[0].length ?? indent));
      continue;
    }
    const key = VALUES_KEY.exec(text) ?? (indent === top ? OTHER_KEY.exec(text) : null);
    [holder, entries] = [key ? indent + (/^\s*(- +)/.exec(text)?.[1]?.length ?? 0) : undefined, undefined];
    const rest = key ? text.slice(key.index + key[0].length) : "";
    if (!/^\s*(\{\s*\}?|null|&\S+)?\s*(#.*)?$/.test(rest)) from(text.length - rest.trimStart().length);
  }
  return values;
}
