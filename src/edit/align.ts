import { lineEnd, lineStart, SourceFile } from "../source/file.ts";
import type { HclFile } from "../syntax/hcl/ast.ts";
import { parseHcl } from "../syntax/hcl/parse.ts";

/** An `=` or a trailing comment, which `terraform fmt` lines up with those of the neighbouring lines. */
interface Cell {
  readonly line: number;
  /** A heredoc's lines all count as the one that opens it. */
  readonly lastLine: number;
  /** Columns: where the text before it ends, and where it starts. */
  readonly leadEnd: number;
  readonly start: number;
}

/** The lines with `=` and trailing comments aligned as by `terraform fmt`, in the groups that `isWanted` picks. */
export function aligned(
  lines: readonly string[],
  isWanted: (firstIndex: number, lastIndex: number) => boolean,
): string[] {
  const result = [...lines];
  for (const cellsOf of [equalsCells, commentCells]) {
    const file = new SourceFile("", `${result.join("\n")}\n`, "head");
    for (const group of groupsOf(cellsOf(file, parseHcl(file.text)))) {
      if (!isWanted((group[0] as Cell).line - 1, (group.at(-1) as Cell).lastLine - 1)) continue;
      const leadOf = ({ line, leadEnd }: Cell): string => file.line(line).slice(0, leadEnd);
      const widths = group.map((cell) => [...leadOf(cell)].length);
      const widest = widths.reduce((a, b) => Math.max(a, b));
      for (const [index, cell] of group.entries()) {
        result[cell.line - 1] =
          leadOf(cell) + " ".repeat(widest - (widths[index] as number) + 1) + file.line(cell.line).slice(cell.start);
      }
    }
  }
  return result;
}

function groupsOf(cells: readonly Cell[]): Cell[][] {
  const groups: Cell[][] = [];
  for (const cell of cells) {
    const group = groups.at(-1);
    if (group?.at(-1)?.lastLine === cell.line - 1) group.push(cell);
    else groups.push([cell]);
  }
  return groups;
}

function cellAt(file: SourceFile, offset: number, lastLine: number): Cell {
  const start = offset - lineStart(file.text, offset);
  const line = file.lineAt(offset);
  return { line, lastLine, leadEnd: file.line(line).slice(0, start).trimEnd().length, start };
}

/** A line's first `=`, if its value opens no bracket that stays open and the line closes none. */
function equalsCells(file: SourceFile, { assignments }: HclFile): Cell[] {
  return assignments.flatMap(({ equals, value }, index) => {
    const [line, lastLine] = [file.lineAt(equals), file.lineAt(value.end)];
    const previous = assignments[index - 1];
    const isWhole = line === lastLine || (value.kind === "template" && value.heredoc);
    const rest = file.text.slice(value.end, lineEnd(file.text, value.end)).replace(/(#|\/[/*]).*/, "");
    const closesMore = rest.replace(/[^)\]}]/g, "").length !== rest.replace(/[^([{]/g, "").length;
    return isWhole && !closesMore && !(previous && file.lineAt(previous.equals) === line)
      ? [cellAt(file, equals, lastLine)]
      : [];
  });
}

function commentCells(file: SourceFile, { comments }: HclFile): Cell[] {
  return comments
    .filter(({ start }) => !file.text.startsWith("/*", start))
    .map(({ start }) => cellAt(file, start, file.lineAt(start)))
    .filter(({ leadEnd }) => leadEnd > 0);
}
