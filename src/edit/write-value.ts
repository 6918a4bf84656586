import { resolvePlain } from "../syntax/yaml/scalars.ts";
import type { Style } from "../value/value.ts";
import { Code, NewBlock, type NewValue, UNSUITED_TEXT } from "./intent.ts";

/** The manner of the text around an edit. */
export interface Manner {
  readonly style: Style;
  /** Of the line on which the value starts. */
  readonly indent: string;
  readonly indentStep: string;
  readonly quotesKeys: boolean;
  /** Between a key and its value. */
  readonly separator: string;
  /** The quote of the YAML scalar that is being replaced. */
  readonly quote?: string | undefined;
}

export function hclString(text: string): string {
  return JSON.stringify(text).replace(/([$%])\{/g, "$1$1{");
}

function yamlString(text: string, { style, quote }: Manner): string {
  if (quote === "'") return `'${text.replaceAll("'", "''")}'`;
  const isPlain = /^\w([\w ./*+-]*[\w*])?$/.test(text) && resolvePlain(text, "terraform") === text;
  return isPlain && !quote && style === "yaml-block" ? text : JSON.stringify(text);
}

export function writeKey(name: string, { quotesKeys }: Manner): string {
  return quotesKeys || !/^[a-zA-Z_][\w-]*$/.test(name) ? hclString(name) : name;
}

export function writeValue(value: NewValue, manner: Manner): string {
  const isYaml = manner.style.startsWith("yaml");
  if (typeof value === "string") return isYaml ? yamlString(value, manner) : hclString(value);
  if (value === null || typeof value !== "object") return String(value);
  if (value instanceof NewBlock || (value instanceof Code && isYaml)) throw UNSUITED_TEXT;
  if (value instanceof Code) return value.text;
  const inner: Manner = { ...manner, style: isYaml ? "yaml-flow" : "hcl-object" };
  if (Array.isArray(value)) return `[${value.map((item: NewValue) => writeValue(item, inner)).join(", ")}]`;
  const entries = Object.entries(value).map(([name, item]) => writeEntry(name, item, inner));
  return entries.length === 0 ? "{}" : `{ ${entries.join(", ")} }`;
}

/** Without the indentation of its first line. */
export function writeEntry(name: string, value: NewValue, manner: Manner): string {
  if (Array.isArray(value) && value[0] instanceof NewBlock)
    return value.map((block: NewValue) => writeEntry(name, block, manner)).join(`\n${manner.indent}`);
  if (!(value instanceof NewBlock)) return `${writeKey(name, manner)}${manner.separator}${writeValue(value, manner)}`;
  if (manner.style !== "hcl-body") throw UNSUITED_TEXT;
  const inner = { ...manner, indent: manner.indent + manner.indentStep };
  const lines = Object.entries(value.fields).map(([key, item]) => `${inner.indent}${writeEntry(key, item, inner)}\n`);
  return lines.length === 0 ? `${name} {}` : `${name} {\n${lines.join("")}${manner.indent}}`;
}
