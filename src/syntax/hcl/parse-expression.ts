import { type BinaryOperator, type Expression, type Loop, type ObjectItem, SPLAT_ITEM } from "./ast.ts";
import { parseHeredoc, parseQuoted } from "./parse-template.ts";
import type { Scanner } from "./scanner.ts";

const OPERATOR = /\|\||&&|[=!<>]=|[<>+\-*/%]/y;
const PRECEDENCE: Readonly<Record<BinaryOperator, number>> = {
  "||": 1,
  "&&": 2,
  "==": 3,
  "!=": 3,
  "<": 4,
  "<=": 4,
  ">": 4,
  ">=": 4,
  "+": 5,
  "-": 5,
  "*": 6,
  "/": 6,
  "%": 6,
};
// HCL takes a whole run of digits, dots and exponents as one token, and only then asks if it is a number.
const NUMBER_TOKEN = /\d(?:\.*(?:\d|[eE][+-]?\d))*/y;
const KEYWORDS = new Map([
  ["true", true],
  ["false", false],
  ["null", null],
]);

export function parseExpression(scanner: Scanner): Expression {
  const condition = parseBinary(scanner, 1);
  if (!scanner.take("?")) return condition;
  return scanner.nested(() => {
    const whenTrue = parseExpression(scanner);
    scanner.expect(":");
    const whenFalse = parseExpression(scanner);
    return { kind: "conditional", condition, whenTrue, whenFalse, start: condition.start, end: whenFalse.end };
  });
}

export function takeEquals(scanner: Scanner): boolean {
  return !scanner.sees("==") && !scanner.sees("=>") && scanner.take("=");
}

/** What follows `for`, in an expression or a template. */
export function parseLoop(scanner: Scanner): Loop {
  const first = scanner.identifier("a variable name");
  const second = scanner.take(",") ? scanner.identifier("a variable name") : undefined;
  if (!scanner.takeKeyword("in")) scanner.unexpected('"in"');
  const collection = parseExpression(scanner);
  return { keyName: second === undefined ? undefined : first, valueName: second ?? first, collection };
}

function parseBinary(scanner: Scanner, lowest: number): Expression {
  let left = parseUnary(scanner);
  for (;;) {
    scanner.peek();
    const before = scanner.position;
    const operator = scanner.match(OPERATOR) as BinaryOperator | undefined;
    if (operator === undefined || PRECEDENCE[operator] < lowest) {
      scanner.position = before;
      return left;
    }
    const right = parseBinary(scanner, PRECEDENCE[operator] + 1);
    left = { kind: "binary", operator, left, right, start: left.start, end: right.end };
  }
}

function parseUnary(scanner: Scanner): Expression {
  const operator = scanner.peek();
  if (operator !== "-" && operator !== "!") return parseSteps(scanner, parseTerm(scanner));
  const start = scanner.position++;
  const operand = scanner.nested(() => parseUnary(scanner));
  return { kind: "unary", operator, operand, start, end: operand.end };
}

function parseSteps(scanner: Scanner, first: Expression): Expression {
  let target = first;
  for (;;) {
    const { start } = target;
    if (takeDot(scanner)) {
      if (!scanner.take("*")) target = parseMember(scanner, target);
      else {
        // The older `.*` reaches only through the dotted steps after it.
        let each = splatItem(scanner);
        while (takeDot(scanner)) each = parseMember(scanner, each);
        target = { kind: "splat", target, each, start, end: each.end };
      }
    } else if (scanner.take("[")) {
      if (scanner.take("*")) {
        scanner.expect("]");
        const each = scanner.nested(() => parseSteps(scanner, splatItem(scanner)));
        return { kind: "splat", target, each, start, end: each.end };
      }
      const key = enclosed(scanner, "]", () => parseExpression(scanner));
      target = { kind: "index", target, key, start, end: scanner.position };
    } else return target;
  }
}

function takeDot(scanner: Scanner): boolean {
  return scanner.peek() === "." && !scanner.sees("...") && scanner.take(".");
}

function splatItem({ position }: Scanner): Expression {
  return { kind: "variable", name: SPLAT_ITEM, start: position, end: position };
}

function parseMember(scanner: Scanner, target: Expression): Expression {
  const name = scanner.takeIdentifier();
  if (name !== undefined) return { kind: "member", target, name, start: target.start, end: scanner.position };
  const key = parseNumber(scanner) ?? scanner.unexpected("an attribute name");
  if (scanner.text.slice(key.start, key.end).includes(".")) scanner.fail("write chained indexes as [0][1]", key.start);
  return { kind: "index", target, key, start: target.start, end: key.end };
}

function parseNumber(scanner: Scanner): Expression | undefined {
  const start = scanner.position;
  const token = scanner.match(NUMBER_TOKEN);
  if (token === undefined) return undefined;
  const value = Number(token);
  if (Number.isNaN(value)) scanner.fail("this is not a number", start);
  return { kind: "literal", value, start, end: scanner.position };
}

function parseTerm(scanner: Scanner): Expression {
  const char = scanner.peek();
  const start = scanner.position;
  if (char === '"') return parseQuoted(scanner);
  if (char === "<" && scanner.sees("<<")) return parseHeredoc(scanner);
  if (scanner.take("(")) {
    const inner = enclosed(scanner, ")", () => parseExpression(scanner));
    return { kind: "parentheses", inner, start, end: scanner.position };
  }
  if (scanner.take("["))
    return scanner.nested(() => parseFor(scanner, start, "]") ?? parseTuple(scanner, start), false);
  if (scanner.take("{")) {
    const loop = scanner.nested(() => parseFor(scanner, start, "}"), false);
    return loop ?? scanner.nested(() => parseObject(scanner, start), true);
  }
  return parseNumber(scanner) ?? parseName(scanner, start);
}

function parseName(scanner: Scanner, start: number): Expression {
  let name = scanner.identifier("a value");
  const end = scanner.position;
  if (scanner.peek() !== "(" && !scanner.sees("::")) {
    const value = KEYWORDS.get(name);
    return value === undefined ? { kind: "variable", name, start, end } : { kind: "literal", value, start, end };
  }
  while (scanner.take("::")) name += `::${scanner.identifier("a function name")}`;
  scanner.expect("(");
  const args: Expression[] = [];
  const spread = enclosed(scanner, ")", () => {
    while (scanner.peek() !== ")") {
      args.push(parseExpression(scanner));
      if (scanner.take("...")) return true;
      if (!scanner.take(",")) break;
    }
    return false;
  });
  return { kind: "call", name, args, spread, start, end: scanner.position };
}

function parseTuple(scanner: Scanner, start: number): Expression {
  const items: Expression[] = [];
  while (scanner.peek() !== "]") {
    items.push(parseExpression(scanner));
    if (!scanner.take(",")) break;
  }
  if (!scanner.take("]")) scanner.unexpected('"," or "]"');
  return { kind: "tuple", items, start, end: scanner.position };
}

function parseObject(scanner: Scanner, start: number): Expression {
  const items: ObjectItem[] = [];
  while (!scanner.take("}")) {
    if (scanner.peek() === "") scanner.fail("this object is never closed", start);
    const name = parseExpression(scanner);
    const withEquals = takeEquals(scanner);
    if (!withEquals && !scanner.take(":")) scanner.unexpected('"="');
    const equals = scanner.position - 1;
    const value = parseExpression(scanner);
    if (withEquals) scanner.assignments.push({ keyEnd: name.end, equals, value });
    const key: Expression =
      name.kind === "variable" || (name.kind === "literal" && name.value === null)
        ? { kind: "literal", value: scanner.text.slice(name.start, name.end), start: name.start, end: name.end }
        : name;
    items.push({ key, value, start: key.start, end: value.end });
    if (!scanner.take(",") && scanner.peek() !== "\n" && scanner.peek() !== "}")
      scanner.unexpected('"," or a new line');
    scanner.takeNewlines();
  }
  return { kind: "object", items, start, end: scanner.position };
}

function parseFor(scanner: Scanner, start: number, closing: "]" | "}"): Expression | undefined {
  if (!scanner.takeKeyword("for")) return undefined;
  const loop = parseLoop(scanner);
  scanner.expect(":");
  const key = closing === "}" ? parseExpression(scanner) : undefined;
  if (key) scanner.expect("=>");
  const value = parseExpression(scanner);
  const grouped = key !== undefined && scanner.take("...");
  const filter = scanner.takeKeyword("if") ? parseExpression(scanner) : undefined;
  scanner.expect(closing);
  return { kind: "for", ...loop, key, value, grouped, filter, start, end: scanner.position };
}

function enclosed<T>(scanner: Scanner, closing: string, parse: () => T): T {
  return scanner.nested(() => {
    const result = parse();
    scanner.expect(closing);
    return result;
  }, false);
}
