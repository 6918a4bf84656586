import { LIMITS } from "../../limits.ts";
import { ParseError, type Range } from "../../source/file.ts";
import type { Assignment } from "./ast.ts";

const ASCII_IDENTIFIER = /[a-zA-Z_][\w-]*(?![\w\x80-\uffff-])/y;
const IDENTIFIER = /[\p{ID_Start}_][\p{ID_Continue}-]*/uy;
const LINE_COMMENT = /(?:[^\r\n]|\r(?!\n))*/y;

/** A position in HCL text. It passes over blanks and comments, and over newlines wherever they mean nothing. */
export class Scanner {
  position: number;
  readonly comments: Range[] = [];
  readonly assignments: Assignment[] = [];
  #newlinesMatter = true;
  #depth = 0;

  constructor(readonly text: string) {
    this.position = text.startsWith("\uFEFF") ? 1 : 0;
  }

  /** Moves to the next token and gives its first character: `\n` for either line ending, and "" at the end. */
  peek(): string {
    const { text } = this;
    for (;;) {
      const char = text[this.position];
      if (char === " " || char === "\t") this.position += 1;
      else if (char === "\n" || (char === "\r" && text[this.position + 1] === "\n")) {
        if (this.#newlinesMatter) return "\n";
        this.position += 1;
      } else if (char === "#" || char === "/") {
        if (!this.#skipComment()) return char;
      } else return char ?? "";
    }
  }

  sees(token: string): boolean {
    this.peek();
    return this.text.startsWith(token, this.position);
  }

  take(token: string): boolean {
    const found = this.sees(token);
    if (found) this.position += token.length;
    return found;
  }

  expect(token: string): void {
    if (!this.take(token)) this.unexpected(`"${token}"`);
  }

  takeNewlines(): boolean {
    const found = this.peek() === "\n";
    while (this.peek() === "\n") this.position += 1;
    return found;
  }

  /** Reads a sticky pattern at the very position, with nothing passed over. */
  match(pattern: RegExp): string | undefined {
    const start = this.position;
    pattern.lastIndex = start;
    if (!pattern.test(this.text)) return undefined;
    this.position = pattern.lastIndex;
    return this.text.slice(start, this.position);
  }

  takeIdentifier(): string | undefined {
    this.peek();
    // Unicode's classes are slow to compile and to run, and nearly every name does without them.
    return this.match(ASCII_IDENTIFIER) ?? this.match(IDENTIFIER);
  }

  identifier(what: string): string {
    return this.takeIdentifier() ?? this.unexpected(what);
  }

  takeKeyword(keyword: string): boolean {
    if (!this.sees(keyword)) return false;
    const start = this.position;
    if (this.takeIdentifier() === keyword) return true;
    this.position = start;
    return false;
  }

  /** Parses one level deeper. */
  nested<T>(parse: () => T, newlinesMatter: boolean = this.#newlinesMatter): T {
    if (++this.#depth > LIMITS.nesting) this.fail(`nested more than ${LIMITS.nesting} levels deep`);
    const outer = this.#newlinesMatter;
    this.#newlinesMatter = newlinesMatter;
    const result = parse();
    this.#newlinesMatter = outer;
    this.#depth -= 1;
    return result;
  }

  unexpected(wanted: string): never {
    const char = this.peek();
    const found = { "": "the end of the file", "\n": "the end of the line" }[char] ?? JSON.stringify(char);
    return this.fail(`expected ${wanted}, found ${found}`);
  }

  fail(message: string, offset: number = this.position): never {
    throw new ParseError(message, offset);
  }

  #skipComment(): boolean {
    const start = this.position;
    if (this.text.startsWith("/*", start)) {
      const close = this.text.indexOf("*/", start + 2);
      if (close < 0) this.fail("this comment is never closed");
      this.position = close + 2;
    } else if (this.text[start] === "#" || this.text[start + 1] === "/") this.match(LINE_COMMENT);
    else return false;
    this.comments.push({ start, end: this.position });
    return true;
  }
}
