import type { AddedIgnore, DetailedFinding, DetailedFix, DetailedSkipped, ReviewResult } from "../review/result.ts";
import { code } from "../text/markdown.ts";
import { diffOf } from "./edit-diff.ts";
import { printable } from "./printable.ts";
import {
  foldSkipped,
  type Group,
  groupByCause,
  hiddenByOlderIgnores,
  hintsOf,
  placeOf,
  plural,
  verdict,
} from "./summary.ts";

const LISTED_PLACES = 20;
const LISTED_SKIPPED = 50;

export function renderMarkdown(result: ReviewResult): string {
  return `${paragraphs(
    "## kubesnag",
    verdict(result),
    ...groupByCause(result.findings).map(problemMarkdown),
    ...closingSections(result).map(({ heading, lines, limit }) => section(heading, lines, limit)),
  )}\n`;
}

/** The lists that follow the findings, each with the most lines that it shows. */
export function closingSections(result: ReviewResult): { heading: string; lines: string[]; limit: number }[] {
  const hidden = hiddenByOlderIgnores(result).map(
    (it) => `${findingPlace(it)}: ${it.title} (${it.severity}, \`${it.rule}\`)`,
  );
  return [
    { heading: "Ignores that this change adds", lines: result.addedIgnores.map(ignoreMarkdown), limit: Infinity },
    { heading: "Hidden by older ignores", lines: hidden, limit: LISTED_SKIPPED },
    {
      heading: "Ignores that do nothing",
      lines: hintsOf(result).map((it) => skippedMarkdown([it])),
      limit: LISTED_SKIPPED,
    },
    { heading: "Not checked", lines: foldSkipped(result.skipped).map(skippedMarkdown), limit: LISTED_SKIPPED },
  ];
}

export function findingMarkdown({ title, severity, rule, message, evidence }: DetailedFinding): string {
  return paragraphs(
    `**${title}** (${severity}, \`${rule}\`)`,
    message,
    evidence.length > 0 ? `Evidence: ${evidence.map(evidenceLink).join(", ")}` : "",
  );
}

export function fixDiffMarkdown({ title, edits }: DetailedFix): string {
  const lines = edits.flatMap((edit) => [
    `@@ ${placeOf(edit)} @@`,
    ...diffOf(edit).map(({ sign, text }) => sign + text),
  ]);
  return paragraphs(`Fix: ${title}`, fenced(lines.map(printable).join("\n"), "diff"));
}

/** The text unchanged, in a fence that it cannot close. Empty text gives a block of no lines. */
export function fenced(text: string, info: string): string {
  const longestRun = (text.match(/`+/g) ?? []).reduce((longest, run) => Math.max(longest, run.length), 2);
  const fence = "`".repeat(longestRun + 1);
  return `${fence}${info}\n${text === "" ? "" : `${text}\n`}${fence}`;
}

function problemMarkdown([first, ...others]: Group<DetailedFinding>): string {
  return paragraphs(
    `### ${findingPlace(first)}`,
    findingMarkdown(first),
    first.fix ? fixDiffMarkdown(first.fix) : "",
    others.length > 0 ? `The same problem is in ${plural(others.length, "other place")}:` : "",
    bullets(others.map(findingPlace), LISTED_PLACES),
  );
}

function findingPlace(finding: DetailedFinding): string {
  return code(placeOf(finding)) + (finding.side === "base" ? " (before the change)" : "");
}

function ignoreMarkdown(ignore: AddedIgnore): string {
  return `${code(placeOf(ignore))} ignores ${code(ignore.rule)}: ${ignore.reason ? code(ignore.reason) : "no reason given"}`;
}

function skippedMarkdown([first, ...others]: Group<DetailedSkipped>): string {
  return `${code(placeOf(first))}${others.length > 0 ? ` and ${others.length} more` : ""}: ${code(first.reason)}`;
}

/** Links to issues go through redirect.github.com, or every comment would leave a backlink on the upstream issue. */
function evidenceLink(link: string): string {
  const url = new URL(link);
  const thread = url.host === "github.com" && /^\/[^/]+\/([^/]+)\/(issues|pull)\/(\d+)/.exec(url.pathname);
  if (!thread) return `[${url.pathname.split("/").findLast(Boolean) ?? url.host}](${link})`;
  const [, repository, kind, number] = thread;
  url.host = "redirect.github.com";
  return `[${repository} ${kind === "pull" ? "pull request" : "issue"} ${number}](${url})`;
}

function section(heading: string, items: readonly string[], limit: number): string {
  return items.length > 0 ? paragraphs(`### ${heading}`, bullets(items, limit)) : "";
}

function bullets(items: readonly string[], limit: number): string {
  const rest = items.length > limit ? [`and ${items.length - limit} more`] : [];
  return [...items.slice(0, limit), ...rest].map((item) => `- ${item}`).join("\n");
}

function paragraphs(...parts: readonly string[]): string {
  return parts.filter(Boolean).join("\n\n");
}
