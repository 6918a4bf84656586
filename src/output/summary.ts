import { groupBy } from "../group-by.ts";
import type { Location, Severity } from "../report.ts";
import type { DetailedFinding, DetailedSkipped, ReviewResult } from "../review/result.ts";
import { listed } from "../text/markdown.ts";

const SEVERITIES: readonly Severity[] = ["error", "warning", "notice"];
const FOLD_ABOVE = 3;

export type Group<Item> = readonly [first: Item, ...others: Item[]];

/** One group for each problem, in the order of the findings. */
export function groupByCause(findings: readonly DetailedFinding[]): Group<DetailedFinding>[] {
  return [...groupBy(findings, ({ cause }) => cause).values()];
}

/** One group for each line of output. Failed files come first and are never folded: each needs its own repair. */
export function foldSkipped(skipped: readonly DetailedSkipped[]): Group<DetailedSkipped>[] {
  const alone = (entry: DetailedSkipped): Group<DetailedSkipped> => [entry];
  const others = [
    ...groupBy(
      skipped.filter((it) => !hasFailed(it) && it.kind !== "hint"),
      ({ reason }) => reason,
    ).values(),
  ].sort((a, b) => b.length - a.length);
  return [
    ...skipped.filter(hasFailed).map(alone),
    ...others.flatMap((group) => (group.length > FOLD_ABOVE ? [group] : group.map(alone))),
  ];
}

/** What was found and how much was looked at, as plain sentences without repository text. */
export function verdict(result: ReviewResult): string {
  const { resources, documents } = result.coverage;
  const lookedAt = listed(counts([resources, "resource"], [documents, "YAML object"]));
  const gaps = gapsOf(result);
  const incomplete = gaps ? ` Not checked in full: ${gaps}.` : "";

  const { findings, failedRules } = result;
  const older = hiddenByOlderIgnores(result).length;
  const hidden = older > 0 ? ` Older ignore comments hid ${plural(older, "finding")}.` : "";

  if (failedRules.length > 0) {
    const others = findings.length > 0 ? ` The others found ${tally(findings)}.` : "";
    return `Could not finish: ${listed(failedRules)} failed.${others}${incomplete}`;
  }
  if (findings.length > 0) return `Found ${tally(findings)}.${hidden}${incomplete}`;
  if (hidden) return `Nothing to report.${hidden}${incomplete}`;
  if (lookedAt) return gaps ? `Nothing found in what could be checked.${incomplete}` : `Nothing found in ${lookedAt}.`;
  return gaps ? `Could not check ${gaps}.` : "Nothing to check: no Kubernetes resources were in scope.";
}

/** Nobody who reads the change sees these comments, so every output says what they hid. */
export function hiddenByOlderIgnores({ ignored }: ReviewResult): DetailedFinding[] {
  return ignored.filter(({ isIgnoreNew }) => !isIgnoreNew);
}

export function hasFailed({ kind }: DetailedSkipped): boolean {
  return kind === "failed" || kind === "crashed";
}

export function hintsOf({ skipped }: ReviewResult): DetailedSkipped[] {
  return skipped.filter(({ kind }) => kind === "hint");
}

export function placeOf({ file, line }: { readonly file: string; readonly line?: number }): string {
  return line === undefined ? file : `${file}:${line}`;
}

/** For reports that are read against the head, where a deleted line's number means something else. */
export function placeInHead(finding: DetailedFinding): Location {
  return finding.side === "base" ? (finding.related[0] ?? { file: finding.file, line: 1, endLine: 1 }) : finding;
}

export function plural(count: number, noun: string, nouns = `${noun}s`): string {
  return `${count} ${count === 1 ? noun : nouns}`;
}

/** Counts findings, as the JSON report and the Action's outputs do. */
function tally(findings: readonly DetailedFinding[]): string {
  const bySeverity = SEVERITIES.map((it): Count => [findings.filter(({ severity }) => severity === it).length, it]);
  const causes = groupByCause(findings).length;
  return listed(counts(...bySeverity)) + (causes < findings.length ? ` with ${plural(causes, "cause")}` : "");
}

function gapsOf({ skipped, coverage }: ReviewResult): string {
  const files = (kind: DetailedSkipped["kind"]): number =>
    new Set(skipped.filter((entry) => entry.kind === kind).map(({ file }) => file)).size;
  const unknown =
    coverage.blocked > 0
      ? [`${coverage.blocked} of ${plural(coverage.resources, "resource")} (unknown values)`]
      : counts([files("unknown"), "file with unknowns", "files with unknowns"]);
  return listed([
    ...counts([files("failed"), "file that failed to load", "files that failed to load"]),
    ...unknown,
    ...counts([files("template"), "template"]),
    ...(files("unplaced") > 0 ? ["some environments"] : []),
    ...(files("remote") > 0 ? ["modules outside the repository"] : []),
    ...(files("version") > 0 ? ["a version newer than the tables"] : []),
  ]);
}

type Count = Parameters<typeof plural>;

function counts(...all: readonly Count[]): string[] {
  return all.filter(([count]) => count > 0).map((count) => plural(...count));
}
