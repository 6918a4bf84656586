import { readFileSync } from "node:fs";
import { closest } from "fastest-levenshtein";
import { checks } from "../checks/index.ts";
import { InputError } from "../errors.ts";

export function ruleList(): string {
  const width = Math.max(...checks.map(({ id }) => id.length));
  return checks.map(({ id, severity, summary }) => `${id.padEnd(width)}  ${severity.padEnd(7)}  ${summary}\n`).join("");
}

export function rulePage(rule: string, pages: URL): string {
  const ids = checks.map(({ id }) => id);
  if (ids.includes(rule)) return readFileSync(new URL(`${rule}.md`, pages), "utf8");
  throw new InputError(`unknown rule ${JSON.stringify(rule)}; did you mean "${closest(rule, ids)}"?`);
}
