import { dedent } from "./text.ts";

interface Line {
  indent: string;
  code: string;
  /** Where `=` stands, on a line that `terraform fmt` aligns with its neighbours. */
  equals?: number;
  /** A heredoc's body and end, or the rest of a comment. */
  tail: string[];
}

/**
 * Indents HCL and aligns its equals signs as `terraform fmt` does, so that `npm test` needs no Terraform. The
 * conformance suite runs the real command over the same texts.
 */
export function layOut(source: string, { indentHeredocs = false } = {}): string {
  const lines = readLines(source, indentHeredocs);
  for (let start = 0; start < lines.length; start++) {
    let end = start;
    while (lines[end]?.equals !== undefined) end++;
    align(lines.slice(start, end));
    start = end;
  }
  return lines.flatMap(({ indent, code, tail }) => [code && indent + code, ...tail]).join("\n");
}

function readLines(source: string, indentHeredocs: boolean): Line[] {
  const pending = source.split("\n");
  const takeThrough = (isLast: (line: string) => boolean): string[] => pending.splice(0, pending.findIndex(isLast) + 1);
  const open: number[] = [];
  const lines: Line[] = [];
  while (pending.length > 0) {
    const code = (pending.shift() ?? "").trim();
    const bare = code.replace(/"(?:\\.|[^"\\])*"|(?:#|\/\/).*|\/\*.*?(?:\*\/|$)/g, (hidden) =>
      "_".repeat(hidden.length),
    );
    const net = netBrackets(bare);
    if (net < 0) close(open, -net);
    const indent = "  ".repeat(open.length);
    if (net > 0) open.push(net);

    const [, dash, terminator] = /<<(-?)(\w+)$/.exec(bare) ?? [];
    let tail: string[] = [];
    if (terminator) tail = takeThrough((line) => line.trim() === terminator);
    else if (code.startsWith("/*") && !code.includes("*/")) tail = takeThrough((line) => line.includes("*/"));
    if (dash && indentHeredocs) {
      const body = dedent(tail.slice(0, -1).join("\n")).split("\n");
      tail = [...body.map((line) => line && `${indent}  ${line}`), indent + terminator];
    }

    const equals = bare.search(/(?<![=!<>])=(?![=>])/);
    const aligned = equals > 0 && netBrackets(bare.slice(equals)) === 0;
    lines.push({
      indent,
      code: equals > 0 && !aligned ? pad(code, equals, 0) : code,
      tail,
      ...(aligned && { equals }),
    });
  }
  return lines;
}

function netBrackets(bare: string): number {
  return bare.replace(/[^([{]/g, "").length - bare.replace(/[^)\]}]/g, "").length;
}

function close(open: number[], count: number): void {
  for (let left = count; left > 0 && open.length > 0; ) {
    const last = open.pop() ?? 0;
    if (last > left) open.push(last - left);
    left -= last;
  }
}

function align(chain: readonly Line[]): void {
  const width = Math.max(...chain.map((line) => (line.indent + line.code.slice(0, line.equals).trimEnd()).length));
  for (const line of chain) line.code = pad(line.code, line.equals ?? 0, width - line.indent.length);
}

function pad(code: string, equals: number, width: number): string {
  return `${code.slice(0, equals).trimEnd().padEnd(width)} = ${code.slice(equals + 1).trimStart()}`;
}
