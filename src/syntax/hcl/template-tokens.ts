import type { Range } from "../../source/file.ts";
import type { Expression, Loop, TemplatePart, TemplateText } from "./ast.ts";
import type { Scanner } from "./scanner.ts";

export type Directive =
  | { readonly kind: "if"; readonly condition: Expression }
  | { readonly kind: "for"; readonly loop: Loop }
  | { readonly kind: "else" | "endif" | "endfor" };

type Text = TemplateText & { readonly endsLine: boolean };
type Sequence = Range & { readonly stripsBefore: boolean; readonly stripsAfter: boolean };

/** A template as it is read, before its directives are paired up. */
export type TemplateToken =
  Text | (Sequence & (Directive | { readonly kind: "interpolation"; readonly value: Expression }));

/** Applies the `~` markers, each of which reaches only the neighbouring line of text. */
export function stripWhitespace(tokens: readonly TemplateToken[]): readonly TemplateToken[] {
  if (tokens.length < 2) return tokens;
  return tokens.map((token, index) => {
    if (token.kind !== "text") return token;
    const [previous, next] = [tokens[index - 1], tokens[index + 1]];
    const text = previous?.kind !== "text" && previous?.stripsAfter ? dropStart(token, indentation(token)) : token;
    if (next?.kind === "text" || !next?.stripsBefore) return text;
    const value = text.value.trimEnd();
    return { ...text, value, end: text.end - (text.value.length - value.length) };
  });
}

/** Removes the indentation that all lines of a `<<-` heredoc share. */
export function flushIndentation(tokens: readonly TemplateToken[]): readonly TemplateToken[] {
  const openers = new Set(
    tokens.filter((token, index) => {
      const previous = tokens[index - 1];
      const startsLine = !previous || (previous.kind === "text" && previous.value.endsWith("\n"));
      return startsLine && !(token.kind === "text" && /^\s*\n$/.test(token.value));
    }),
  );
  let shared = Number.POSITIVE_INFINITY;
  for (const token of openers) shared = Math.min(shared, token.kind === "text" ? indentation(token) : 0);
  return tokens.map((token) => (token.kind === "text" && openers.has(token) ? dropStart(token, shared) : token));
}

/** Pairs each `if` and `for` with its end. */
export function nest(scanner: Scanner, tokens: readonly TemplateToken[]): TemplatePart[] {
  let next = 0;

  function take(kind: TemplateToken["kind"]): boolean {
    const found = tokens[next]?.kind === kind;
    if (found) next += 1;
    return found;
  }

  function partsUntilEnd(): TemplatePart[] {
    const parts: TemplatePart[] = [];
    for (let token = tokens[next]; token; token = tokens[next]) {
      if (token.kind === "text" || token.kind === "interpolation") {
        next += 1;
        parts.push(token);
        continue;
      }
      if (token.kind !== "if" && token.kind !== "for") break;
      next += 1;
      const body = scanner.nested(partsUntilEnd);
      if (token.kind === "for") parts.push({ kind: "for", ...token.loop, body });
      else {
        const whenFalse = take("else") ? scanner.nested(partsUntilEnd) : [];
        parts.push({ kind: "if", condition: token.condition, whenTrue: body, whenFalse });
      }
      if (!take(`end${token.kind}`)) scanner.fail(`this "${token.kind}" has no "end${token.kind}"`, token.start);
    }
    return parts;
  }

  const parts = partsUntilEnd();
  const stray = tokens[next];
  return stray ? scanner.fail(`this "${stray.kind}" belongs to nothing`, stray.start) : parts;
}

function indentation({ value }: Text): number {
  return value.length - value.trimStart().length;
}

function dropStart(text: Text, length: number): Text {
  return { ...text, value: text.value.slice(length), start: text.start + length };
}
