import { lineStart } from "../source/file.ts";
import type { Declaration } from "../terraform/module.ts";
import type { Intent } from "./intent.ts";
import { type Obstacle, rewrite, UNSUITED_TEXT } from "./intent.ts";
import { emptySpanAt, indentOf, startsLine } from "./layout.ts";

/** Adds lines such as `depends_on` at the end of a resource block, where they belong. They change no value. */
export function appendToResource([{ file, node }, ...overrides]: Declaration, lines: string): Intent | Obstacle {
  const brace = file.span({ start: node.end - 1, end: node.end });
  if (overrides.length > 0 || !startsLine(brace)) return UNSUITED_TEXT;
  const [first] = node.body.items;
  const indent = first ? indentOf(file.span(first)) : "  ";
  return rewrite(emptySpanAt(brace, lineStart(file.text, brace.start)), `\n${lines.replace(/^/gm, indent)}\n`);
}
