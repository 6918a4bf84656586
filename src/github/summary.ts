import { closingSections, findingMarkdown, fixDiffMarkdown } from "../output/markdown.ts";
import { type Group, groupByCause, placeOf, plural, verdict } from "../output/summary.ts";
import type { Location } from "../report.ts";
import type { DetailedFinding, ReviewResult } from "../review/result.ts";
import { code } from "../text/markdown.ts";
import { findingPlace, showableFix } from "./comment.ts";
import type { Standing } from "./plan.ts";

export interface SummaryOptions {
  readonly maxBytes: number;
  /** By fingerprint. A finding with no standing is told in full. */
  readonly standings?: ReadonlyMap<string, Standing>;
  /** By fingerprint, the addresses of the comments. */
  readonly links?: ReadonlyMap<string, string>;
  /** Sentences of ours to put under the verdict. */
  readonly notes?: readonly string[];
}

/** From most said to least. The first that fits the room is used. */
type Detail = "diffs" | "messages" | "places" | "headlines";

const DETAILS: readonly Detail[] = ["diffs", "messages", "places", "headlines"];
const FOLD_ABOVE = 3;
/** Room kept for a heading and for the line that says what was left out. */
const RESERVE_BYTES = 300;
const STANDING_WORDS: Readonly<Record<Standing, string>> = {
  suggestion: "see the suggestion",
  comment: "see the comment",
  resolved: "its thread was resolved",
};

/** The whole result within `maxBytes`, for the summary comment, the check run and the step summary. */
export function renderSummary(result: ReviewResult, options: SummaryOptions): string {
  const { maxBytes, notes = [] } = options;
  const opening = paragraphs(["## kubesnag", verdict(result), ...notes]);
  const sections = closingSections(result).filter(({ lines }) => lines.length > 0);
  const share = maxBytes / 3 / Math.max(2, sections.length);
  const closing = paragraphs(sections.map(({ heading, lines, limit }) => section(heading, lines, share, limit)));
  const room = maxBytes - bytes(opening) - bytes(closing) - RESERVE_BYTES;
  const render = (group: Group<DetailedFinding>, detail: Detail): string =>
    problem(group, detail, options, result.secretLines);
  return paragraphs([opening, ...fitProblems(groupByCause(result.findings), render, room), closing]);
}

/** Names every problem before it explains any, and explains the worst first. */
function fitProblems(
  groups: readonly Group<DetailedFinding>[],
  render: (group: Group<DetailedFinding>, detail: Detail) => string,
  room: number,
): string[] {
  const blocks = leading(
    groups.map((group) => render(group, "headlines")),
    room,
  );
  let spare = room - blocks.reduce((sum, block) => sum + bytes(block), 0);
  for (const detail of DETAILS.toReversed()) {
    for (const [index, block] of blocks.entries()) {
      const fuller = render(groups[index] as Group<DetailedFinding>, detail);
      if (bytes(fuller) - bytes(block) > spare) continue;
      spare -= bytes(fuller) - bytes(block);
      blocks[index] = fuller;
    }
  }
  const shortened = groups.some((group, index) => blocks[index] !== render(group, "diffs"));
  if (!shortened) return blocks;
  const omitted = groups.length > blocks.length ? ` ${plural(groups.length - blocks.length, "problem")} left out.` : "";
  return [...blocks, `Shortened to fit.${omitted} \`kubesnag check --base\` prints everything.`];
}

function problem(
  group: Group<DetailedFinding>,
  detail: Detail,
  { standings = new Map(), links }: SummaryOptions,
  secrets: readonly Location[],
): string {
  const [first] = group;
  const headline = `**${first.title}** (${first.severity}, \`${first.rule}\`)`;
  if (detail === "headlines") {
    const others = group.length > 1 ? ` and ${plural(group.length - 1, "other place")}` : "";
    return `${headline}: ${code(placeOf(first))}${others}`;
  }
  const untold = detail === "places" ? undefined : group.find(({ fingerprint }) => !standings.has(fingerprint));
  const said = new Set<string>();
  const once = (text: string): string => (said.has(text) ? "" : said.add(text) && text);
  const places = group.map((finding) => {
    const standing = standings.get(finding.fingerprint);
    const fix = detail === "diffs" && (!standing || standing === "comment") && showableFix(finding, secrets);
    const link = links?.get(finding.fingerprint);
    const words = standing && (link ? `[${STANDING_WORDS[standing]}](${link})` : STANDING_WORDS[standing]);
    return paragraphs([
      `- ${findingPlace(finding)}${words ? `: ${words}` : ""}`,
      fix ? once(fixDiffMarkdown(fix)) : "",
    ]);
  });
  const list = places.map((place) => (place.includes("\n") ? `${place}\n` : place)).join("\n");
  const folded = `<details><summary>In ${group.length} places</summary>\n\n${list.trimEnd()}\n\n</details>`;
  return paragraphs([untold ? findingMarkdown(untold) : headline, group.length > FOLD_ABOVE ? folded : list.trimEnd()]);
}

function section(heading: string, lines: readonly string[], room: number, limit: number): string {
  const kept = leading(lines.slice(0, limit), room);
  const rest = lines.length > kept.length ? [`and ${lines.length - kept.length} more`] : [];
  return `### ${heading}\n\n${[...kept, ...rest].map((line) => `- ${line}`).join("\n")}`;
}

function leading(blocks: readonly string[], room: number): string[] {
  let used = 0;
  return blocks.filter((block) => {
    used += bytes(block);
    return used <= room;
  });
}

/** With the separator that follows it. */
function bytes(block: string): number {
  return Buffer.byteLength(block) + 3;
}

function paragraphs(parts: readonly string[]): string {
  return parts.filter(Boolean).join("\n\n");
}
