import { type CST, Lexer, Parser } from "yaml";
import { LIMITS } from "../limits.ts";
import { ParseError } from "../source/file.ts";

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

class LenientLexer extends Lexer {}

const steps = LenientLexer.prototype as unknown as Record<string, Step>;
for (const name of ["parseQuotedScalar", "parseFlowCollection"]) steps[name] = ignoringIndentation(steps[name] as Step);

export function* tokensOf(text: string): Generator<CST.Token> {
  const parser = new Parser();
  for (const lexeme of new LenientLexer().lex(text)) {
    yield* parser.next(lexeme);
    if (parser.stack.length > LIMITS.nesting)
      throw new ParseError(`nested more than ${LIMITS.nesting} levels deep`, parser.offset);
  }
  yield* parser.end();
}
