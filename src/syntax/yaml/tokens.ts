import type { CST, Lexer } from "yaml";
import { yaml } from "../../libraries.cjs";
import { LIMITS } from "../../limits.ts";
import { ParseError } from "../../source/file.ts";

type Step = (this: { indentNext: number }) => Generator<string, unknown>;

/**
 * Terraform and Kubernetes read YAML with libyaml's rules, under which the further lines of a quoted scalar or a flow
 * collection may have any indentation. Published CRDs rely on it. The library has no option for that, so its lexer is
 * told that no indentation is due while it is in one.
 */
function ignoringIndentation(step: Step): Step {
  return function* () {
    const due = this.indentNext;
    this.indentNext = 0;
    const next = yield* step.call(this);
    this.indentNext = due;
    return next;
  };
}

function lenientLexer(): Lexer {
  const lexer = new (yaml().Lexer)();
  const steps = lexer as unknown as Record<string, Step>;
  for (const name of ["parseQuotedScalar", "parseFlowCollection"])
    steps[name] = ignoringIndentation(steps[name] as Step);
  return lexer;
}

export function yamlComments(text: string): string[] {
  // The lexer announces each scalar with a control character, and a scalar may begin with any sign.
  const lexemes = [...lenientLexer().lex(text)];
  return lexemes.filter((it, index) => it.startsWith("#") && lexemes[index - 1] !== "\x1f").map((it) => it.trimEnd());
}

export function* tokensOf(text: string): Generator<CST.Token> {
  const parser = new (yaml().Parser)();
  for (const lexeme of lenientLexer().lex(text)) {
    yield* parser.next(lexeme);
    if (parser.stack.length > LIMITS.nesting)
      throw new ParseError(`nested more than ${LIMITS.nesting} levels deep`, parser.offset);
  }
  yield* parser.end();
}
