import type { Expression, ExpressionOf } from "./ast.ts";
import { parseExpression, parseLoop } from "./parse-expression.ts";
import type { Scanner } from "./scanner.ts";
import { type Directive, flushIndentation, nest, stripWhitespace, type TemplateToken } from "./template-tokens.ts";

const HEREDOC_OPENING = /<<-?[\p{ID_Start}_][\p{ID_Continue}-]*\r?\n/uy;
const SIMPLE_STRING = /"[^"\\$%\r\n]+"/y;
const QUOTED_TEXT = /[^"\\$%\r\n]+/y;
const LINE_TEXT = /[^$%\n]*\n|[^$%\n]+/y;
const HEREDOC_TEXT = /[^$%\r\n]*\r?\n|[^$%\r\n]+/y;
const WHOLE_LINE = /[^\n]*\n/y;
const SEQUENCE_OPENING = /[$%]\{/y;
const ESCAPED_OPENING = /\$\$\{|%%\{/y;
const LONE_SIGN = /[$%]/y;
const ESCAPE = /\\(?:[nrt"\\]|u[\da-fA-F]{4}|U[\da-fA-F]{8})/y;
const ESCAPES: Readonly<Record<string, string>> = { n: "\n", r: "\r", t: "\t", '"': '"', "\\": "\\" };

export function parseQuoted(scanner: Scanner): ExpressionOf<"template"> {
  const start = scanner.position;
  const simple = scanner.match(SIMPLE_STRING);
  if (simple) {
    const end = scanner.position;
    const text = { kind: "text", value: simple.slice(1, -1), start: start + 1, end: end - 1 } as const;
    return { kind: "template", parts: [text], heredoc: false, start, end };
  }
  scanner.position += 1;
  const tokens: TemplateToken[] = [];
  while (scanner.text[scanner.position] !== '"') {
    const from = scanner.position;
    if (scanner.text[from] === "\\") addText(tokens, readEscape(scanner), from, scanner.position);
    else if (!readToken(scanner, tokens, QUOTED_TEXT)) scanner.fail("this string is not closed on its line", start);
  }
  const end = ++scanner.position;
  return { kind: "template", parts: nest(scanner, stripWhitespace(tokens)), heredoc: false, start, end };
}

export function parseHeredoc(scanner: Scanner): Expression {
  const start = scanner.position;
  const opening = scanner.match(HEREDOC_OPENING) ?? scanner.fail("a heredoc starts with <<NAME and a new line");
  const marker = opening.replace(/^<<-?/, "").trimEnd();
  const tokens: TemplateToken[] = [];
  while (!takeMarker(scanner, marker)) {
    if (!readToken(scanner, tokens, HEREDOC_TEXT)) scanner.fail(`this heredoc is never closed by ${marker}`, start);
  }
  const stripped = stripWhitespace(tokens);
  const parts = nest(scanner, opening.startsWith("<<-") ? flushIndentation(stripped) : stripped);
  return { kind: "template", parts, heredoc: true, start, end: scanner.position };
}

export function parseBareTemplate(scanner: Scanner): Expression {
  const tokens: TemplateToken[] = [];
  while (readToken(scanner, tokens, LINE_TEXT));
  const parts = nest(scanner, stripWhitespace(tokens));
  return { kind: "template", parts, heredoc: true, start: 0, end: scanner.position };
}

/** Stops before the marker's line ending, which ends the enclosing argument too. */
function takeMarker(scanner: Scanner, marker: string): boolean {
  const start = scanner.position;
  if (scanner.text[start - 1] !== "\n") return false;
  const line = scanner.match(WHOLE_LINE);
  const found = line?.trim() === marker;
  scanner.position = found ? start + line.trimEnd().length : start;
  return found;
}

function readToken(scanner: Scanner, tokens: TemplateToken[], plainText: RegExp): boolean {
  const start = scanner.position;
  const opening = scanner.match(SEQUENCE_OPENING);
  if (opening) {
    tokens.push(scanner.nested(() => readSequence(scanner, opening, start), false));
    return true;
  }
  const text = scanner.match(plainText) ?? scanner.match(ESCAPED_OPENING)?.slice(1) ?? scanner.match(LONE_SIGN);
  if (text !== undefined) addText(tokens, text, start, scanner.position);
  return text !== undefined;
}

function addText(tokens: TemplateToken[], value: string, start: number, end: number): void {
  const last = tokens.at(-1);
  if (last?.kind === "text" && !last.endsLine) {
    tokens[tokens.length - 1] = { ...last, value: last.value + value, end, endsLine: endsLine(value, start, end) };
  } else tokens.push({ kind: "text", value, start, end, endsLine: endsLine(value, start, end) });
}

/** A real line ending, as opposed to the escape `\n`. */
function endsLine(value: string, start: number, end: number): boolean {
  return value.endsWith("\n") && value.length === end - start;
}

function readEscape(scanner: Scanner): string {
  const sequence = scanner.match(ESCAPE) ?? scanner.fail("this escape sequence does not exist");
  if (sequence.length === 2) return ESCAPES[sequence.slice(1)] as string;
  const point = Number.parseInt(sequence.slice(2), 16);
  if (point > 0x10ffff || (point >= 0xd800 && point <= 0xdfff)) scanner.fail("this escape is not a character");
  return String.fromCodePoint(point);
}

function readSequence(scanner: Scanner, opening: string, start: number): TemplateToken {
  const stripsBefore = scanner.match(/~/y) !== undefined;
  const content =
    opening === "${" ? { kind: "interpolation" as const, value: parseExpression(scanner) } : readDirective(scanner);
  const stripsAfter = scanner.take("~}");
  if (!stripsAfter) scanner.expect("}");
  return { ...content, stripsBefore, stripsAfter, start, end: scanner.position };
}

function readDirective(scanner: Scanner): Directive {
  const keyword = scanner.identifier('"if" or "for"');
  if (keyword === "if") return { kind: "if", condition: parseExpression(scanner) };
  if (keyword === "for") return { kind: "for", loop: parseLoop(scanner) };
  if (keyword === "else" || keyword === "endif" || keyword === "endfor") return { kind: keyword };
  return scanner.fail(`"${keyword}" is not a template directive`);
}
