import picocolors from "picocolors";
import type { AddedIgnore, DetailedFinding, DetailedFix, DetailedSkipped, ReviewResult } from "../review/result.ts";
import { diffOf } from "./edit-diff.ts";
import { printable } from "./printable.ts";
import {
  foldSkipped,
  type Group,
  groupByCause,
  hasFailed,
  hiddenByOlderIgnores,
  hintsOf,
  placeOf,
  plural,
  verdict,
} from "./summary.ts";

export interface TextStyle {
  readonly colour?: boolean;
  /** Where to wrap messages. Without it, each is one line. */
  readonly width?: number;
}

type Colours = ReturnType<typeof picocolors.createColors>;

const INDENT = "  ";
const LONGEST_SOURCE_LINE = 240;
const LISTED_PLACES = 20;
const LISTED_UNKNOWNS = 20;
const SEVERITY_COLOURS = { error: "red", warning: "yellow", notice: "cyan" } as const;
const SIGN_COLOURS = { "-": "red", "+": "green", " ": "dim" } as const;

export function renderText(result: ReviewResult, { colour = false, width = Infinity }: TextStyle = {}): string {
  const colours = picocolors.createColors(colour);
  const fixable = result.findings.filter(({ fix }) => fix).length;
  const blocks = [
    ...groupByCause(result.findings).flatMap((problem) => problemBlocks(problem, colours, width)),
    headed("Ignores that this change adds:", result.addedIgnores.map(ignoreLine)),
    headed("Hidden by older ignores:", firstOf(hiddenByOlderIgnores(result).map(hiddenLine), LISTED_PLACES)),
    headed(
      "Ignores that do nothing:",
      hintsOf(result).map((it) => printable(`${placeOf(it)}: ${it.reason}`)),
    ),
    headed("Not checked:", skippedLines(result.skipped)),
    [colours.bold(verdict(result)) + (fixable > 0 ? ` ${fixable} can be fixed with --fix.` : "")],
    result.deprecated ? wrap(migrationHint(result.deprecated), width) : [],
  ];
  return blocks
    .filter((lines) => lines.length > 0)
    .map((lines) => `${lines.join("\n")}\n`)
    .join("\n");
}

function migrationHint(count: number): string {
  return `Provider 3 deprecates the type of ${plural(count, "resource")}. \`kubesnag migrate\` moves to the new types and destroys nothing.`;
}

function problemBlocks([first, ...others]: Group<DetailedFinding>, colours: Colours, width: number): string[][] {
  const severity = colours[SEVERITY_COLOURS[first.severity]](first.severity);
  const heading = `${findingPlace(first)}: ${severity}: ${colours.bold(printable(first.title))}`;
  const details = [
    excerptLines(first, colours),
    wrap(printable(first.message), width - INDENT.length),
    first.fix ? fixLines(first.fix, first.file, colours) : [],
    headed(
      `The same problem is in ${plural(others.length, "other place")}:`,
      firstOf(others.map(findingPlace), LISTED_PLACES),
    ),
  ];
  return [[`${heading} ${colours.dim(`[${first.rule}]`)}`], ...details.map(indented)];
}

function findingPlace(finding: DetailedFinding): string {
  return printable(placeOf(finding)) + (finding.side === "base" ? " (before the change)" : "");
}

function excerptLines({ excerpt, line }: DetailedFinding, colours: Colours): string[] {
  const digits = String(line + excerpt.length - 1).length;
  return excerpt.map((text, index) => `${colours.dim(`${String(line + index).padStart(digits)} |`)} ${source(text)}`);
}

function fixLines({ title, edits }: DetailedFix, findingFile: string, colours: Colours): string[] {
  return [
    `Fix: ${printable(title)}`,
    ...edits.flatMap((edit) => [
      colours.cyan(`@@ ${edit.file === findingFile ? `line ${edit.line}` : printable(placeOf(edit))} @@`),
      ...diffOf(edit).map(({ sign, text }) => colours[SIGN_COLOURS[sign]](`${sign} ${source(text)}`.trimEnd())),
    ]),
  ];
}

function ignoreLine(ignore: AddedIgnore): string {
  return printable(`${placeOf(ignore)}: ${ignore.rule}: ${ignore.reason || "no reason given"}`);
}

function hiddenLine(finding: DetailedFinding): string {
  return `${findingPlace(finding)}: ${finding.severity}: ${printable(finding.title)} [${finding.rule}]`;
}

function skippedLines(skipped: readonly DetailedSkipped[]): readonly string[] {
  const failures = skipped.filter(hasFailed).length;
  const lines = foldSkipped(skipped).map(([first, ...others]) =>
    printable(`${placeOf(first)}${others.length > 0 ? ` and ${others.length} more` : ""}: ${first.reason}`),
  );
  return firstOf(lines, failures + LISTED_UNKNOWNS);
}

function source(line: string): string {
  return printable(line.length > LONGEST_SOURCE_LINE ? `${line.slice(0, LONGEST_SOURCE_LINE)}…` : line);
}

/** A code span is never broken, so that a command can be copied. */
function wrap(paragraph: string, width: number): string[] {
  const lines: string[] = [];
  for (const word of paragraph.match(/(?:`[^`]*`|\S)+/g) ?? []) {
    const last = lines.at(-1);
    if (last !== undefined && last.length + 1 + word.length <= width) lines[lines.length - 1] = `${last} ${word}`;
    else lines.push(word);
  }
  return lines;
}

function firstOf(lines: readonly string[], limit: number): readonly string[] {
  if (lines.length <= limit) return lines;
  return [...lines.slice(0, limit), `and ${lines.length - limit} more (--format json lists all)`];
}

function headed(heading: string, lines: readonly string[]): string[] {
  return lines.length > 0 ? [heading, ...indented(lines)] : [];
}

function indented(lines: readonly string[]): string[] {
  return lines.map((line) => INDENT + line);
}
