// Most manifests use little of YAML, and an audit reads thousands. This reads that part ten times as fast as the library,
// to the same nodes, and leaves every other text and every error to it.
import type { YamlDocument, YamlNode, YamlPair } from "./parse.ts";

const QUOTED = `"[^"\\\\\\n]*"|'[^'\\n]*'`;
const FIRST = "(?:[\\w/.$(~^+=<]|-(?=[^ \\n,\\]]))";
const KEY = new RegExp(`(${QUOTED}|[\\w/$][-\\w/.]{0,500}):(?= |\\n|$)`, "y");
const IN_BLOCK = new RegExp(`${QUOTED}|${FIRST}(?:[^ :\\n]|:(?=[^ \\n])| +(?=[^ #:\\n]))*`, "y");
const IN_FLOW = new RegExp(`${QUOTED}|${FIRST}[-\\w/.]*`, "y");
const DASH = /-(?= |\n|$)/y;
const BLANKS = / */y;
const COMMA = / *, */y;
const LINE_END = /(?: +#.*| *)(?:\n|$)/y;
const EMPTY_LINES = /(?: *(?:#.*)?(?:\n|$))*/y;
const MARKER = /---(?= |\n|$)/y;
/** Tabs, carriage returns and other control characters, and what a regular expression takes for a line ending. */
const UNUSUAL = /[^\n -~\u00a0-\u2027\u202a-\ufefe]/;
/** A regular expression needs stack for each turn of a loop. */
const LONGEST = 100_000;
const DEEPEST = 40;

class NotSimple {}

/** Undefined unless the text has only block collections, scalars on one line, and lists of those in brackets. */
export function parseSimpleYaml(text: string): YamlDocument[] | undefined {
  try {
    return text.length > LONGEST || UNUSUAL.test(text) ? undefined : new Reader(text).documents();
  } catch (thrown) {
    if (thrown instanceof NotSimple) return undefined;
    throw thrown;
  }
}

class Reader {
  #at = 0;
  /** Of the next thing to read. -1 at the end of a document. */
  #column = 0;

  constructor(private readonly text: string) {}

  documents(): YamlDocument[] {
    const documents: YamlDocument[] = [];
    this.#skipToContent();
    while (this.#at < this.text.length) {
      const start = this.#at;
      if (this.#column < 0 && this.#take(MARKER)) this.#nextLine();
      if (this.#column !== 0) throw new NotSimple();
      documents.push({ start, root: this.#collection(0) });
      if (this.#column >= 0) throw new NotSimple();
    }
    return documents;
  }

  #collection(depth: number): YamlNode {
    if (depth > DEEPEST) throw new NotSimple();
    return this.#sees(DASH) ? this.#list(depth) : this.#map(depth);
  }

  #list(depth: number): YamlNode {
    const [start, column] = [this.#at, this.#column];
    const items: YamlNode[] = [];
    while (this.#column === column && this.#take(DASH)) {
      this.#column += 1 + (this.#take(BLANKS)?.[0].length ?? 0);
      items.push(this.#sees(KEY) ? this.#collection(depth + 1) : this.#restOfLine());
    }
    return { kind: "list", items, start, end: (items.at(-1) as YamlNode).end };
  }

  #map(depth: number): YamlNode {
    const [start, column] = [this.#at, this.#column];
    const pairs: YamlPair[] = [];
    while (this.#column === column) {
      const key = scalarOf(this.#at, this.#need(KEY)[1] as string);
      const value = this.#valueOfKey(column, depth);
      pairs.push({ key, value, written: value });
    }
    if (this.#column > column) throw new NotSimple();
    return { kind: "map", flow: false, pairs, start, end: (pairs.at(-1) as YamlPair).value.end };
  }

  #valueOfKey(column: number, depth: number): YamlNode {
    const isBelow = this.#sees(LINE_END);
    this.#take(BLANKS);
    if (!isBelow) return this.#restOfLine();
    const empty = scalarOf(this.#at, "");
    this.#skipToContent();
    const isNested = this.#column > column || (this.#column === column && this.#sees(DASH));
    return isNested ? this.#collection(depth + 1) : empty;
  }

  #restOfLine(): YamlNode {
    const start = this.#at;
    let node: YamlNode;
    if (this.text.startsWith("{}", start)) {
      this.#at += 2;
      node = { kind: "map", flow: true, pairs: [], start, end: this.#at };
    } else node = this.text[start] === "[" ? this.#bracketed() : scalarOf(start, this.#need(IN_BLOCK)[0]);
    this.#nextLine();
    return node;
  }

  #bracketed(): YamlNode {
    const start = this.#at++;
    const items: YamlNode[] = [];
    this.#take(BLANKS);
    if (this.text[this.#at] !== "]") {
      do items.push(scalarOf(this.#at, this.#need(IN_FLOW)[0]));
      while (this.#take(COMMA));
    }
    this.#take(BLANKS);
    if (this.text[this.#at++] !== "]") throw new NotSimple();
    return { kind: "list", items, start, end: this.#at };
  }

  #nextLine(): void {
    this.#need(LINE_END);
    this.#skipToContent();
  }

  #skipToContent(): void {
    this.#take(EMPTY_LINES);
    const isEnd = this.#at === this.text.length || this.#sees(MARKER);
    this.#column = isEnd ? -1 : (this.#take(BLANKS)?.[0].length ?? 0);
  }

  #sees(pattern: RegExp): boolean {
    pattern.lastIndex = this.#at;
    return pattern.test(this.text);
  }

  #take(pattern: RegExp): RegExpExecArray | null {
    pattern.lastIndex = this.#at;
    const match = pattern.exec(this.text);
    if (match) this.#at = pattern.lastIndex;
    return match;
  }

  #need(pattern: RegExp): RegExpExecArray {
    const match = this.#take(pattern);
    if (!match) throw new NotSimple();
    return match;
  }
}

function scalarOf(start: number, written: string): YamlNode {
  const plain = written[0] !== '"' && written[0] !== "'";
  const text = plain ? written : written.slice(1, -1);
  return { kind: "scalar", text, plain, tag: undefined, start, end: start + written.length };
}
