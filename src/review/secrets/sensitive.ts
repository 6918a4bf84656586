import { LimitError } from "../../limits.ts";
import type { Root } from "../../objects/root.ts";
import type { Span } from "../../source/file.ts";
import { isSensitiveVariable, spanOf } from "../../terraform/module.ts";
import { code } from "../../text/markdown.ts";
import { asString, leavesOf } from "../../value/value.ts";
import { Literals, literalSpans } from "./literals.ts";

/** A shorter text would turn up in other words by chance, so it is hidden only where it stands alone. */
const SHORTEST_PART = 4;

/** The values of the variables that say `sensitive = true`, and where they are written. */
export function sensitiveValues({ modules }: Root): { texts: string[]; spans: Span[] } {
  const literals = new Literals(new Set());
  const leaves = modules.flatMap((instance) =>
    [...instance.module.variables].flatMap(([name, declaration]) => {
      if (!isSensitiveVariable(declaration)) return [];
      literals.addVariable(instance, name, []);
      const value = instance.run.bounded(() => instance.resolve(["var", name], spanOf(declaration[0]))[1]);
      return value instanceof LimitError ? [] : leavesOf(value);
    }),
  );
  const texts = leaves.flatMap((it) => (it.kind === "scalar" && typeof it.value !== "boolean" && asString(it)) || []);
  return { texts, spans: [...literals.find(), ...leaves.flatMap(literalSpans)] };
}

/** Markdown in which no code span shows one of the texts. */
export function withoutTexts(markdown: string, texts: readonly string[], mask: string): string {
  return texts.length === 0
    ? markdown
    : markdown.replace(/`([^`]*)`/g, (span, inner: string) => (showsAny(inner, texts) ? mask : span));
}

export function showsAny(shown: string, texts: readonly string[]): boolean {
  return texts.some((text) =>
    text.length < SHORTEST_PART ? shown === text : shown.includes(text) || shown.includes(code(text).slice(1, -1)),
  );
}
