import type { Attribute, Block, Expression, HclFile, Label } from "./ast.ts";
import { parseExpression, takeEquals } from "./parse-expression.ts";
import { parseBareTemplate, parseQuoted } from "./parse-template.ts";
import { Scanner } from "./scanner.ts";

/** Throws ParseError at the first mistake. */
export function parseHcl(text: string): HclFile {
  const scanner = new Scanner(text);
  const items = parseItems(scanner, undefined);
  const assignments = scanner.assignments.sort((a, b) => a.equals - b.equals);
  return { body: { items, start: 0, end: text.length }, comments: scanner.comments, assignments };
}

/** The text of a `templatefile()`. */
export function parseTemplateFile(text: string): Expression {
  return parseBareTemplate(new Scanner(text));
}

export function parseStandaloneExpression(text: string): Expression {
  const scanner = new Scanner(text);
  return scanner.nested(() => {
    const expression = parseExpression(scanner);
    return scanner.peek() === "" ? expression : scanner.unexpected("the end of the expression");
  }, false);
}

/** Up to the end of the file, or to the brace that closes the one at `opening`. */
function parseItems(scanner: Scanner, opening: number | undefined): (Attribute | Block)[] {
  const items: (Attribute | Block)[] = [];
  const names = new Set<string>();
  scanner.takeNewlines();
  while (scanner.peek() !== (opening === undefined ? "" : "}")) {
    if (scanner.peek() === "") scanner.fail("this block is never closed", opening);
    const item = parseItem(scanner);
    if (item.kind === "attribute") {
      if (names.has(item.name)) scanner.fail(`the argument "${item.name}" is set twice`, item.start);
      names.add(item.name);
    }
    items.push(item);
    if (!scanner.takeNewlines() && scanner.peek() !== "") scanner.unexpected("a new line");
  }
  return items;
}

function parseItem(scanner: Scanner): Attribute | Block {
  scanner.peek();
  const start = scanner.position;
  const name = scanner.identifier("an argument or a block");
  const keyEnd = scanner.position;
  if (takeEquals(scanner)) {
    const equals = scanner.position - 1;
    const value = parseExpression(scanner);
    scanner.assignments.push({ keyEnd, equals, value });
    return { kind: "attribute", name, value, start, end: value.end };
  }
  const labels: Label[] = [];
  while (!scanner.take("{")) labels.push(parseLabel(scanner));
  const opening = scanner.position - 1;
  const items = scanner.nested(() => (scanner.peek() === "\n" ? parseItems(scanner, opening) : parseOneLine(scanner)));
  scanner.expect("}");
  const end = scanner.position;
  return { kind: "block", name, labels, body: { items, start: opening, end }, start, end };
}

function parseOneLine(scanner: Scanner): Attribute[] {
  if (scanner.peek() === "}") return [];
  const item = parseItem(scanner);
  return item.kind === "attribute" ? [item] : scanner.fail("a one-line block cannot hold a block", item.start);
}

function parseLabel(scanner: Scanner): Label {
  const start = scanner.position;
  if (scanner.peek() !== '"') return { value: scanner.identifier('"=" or "{"'), start, end: scanner.position };
  const { parts, end } = parseQuoted(scanner);
  const texts = parts.map((part) => (part.kind === "text" ? part.value : scanner.fail("a label is plain text", start)));
  return { value: texts.join(""), start, end };
}
