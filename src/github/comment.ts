import { fenced, findingMarkdown, fixDiffMarkdown } from "../output/markdown.ts";
import { placeOf } from "../output/summary.ts";
import type { Location } from "../report.ts";
import type { DetailedFinding, DetailedFix } from "../review/result.ts";
import { code } from "../text/markdown.ts";
import { type Anchor, fixesOf } from "./anchor.ts";
import { writeMarker } from "./marker.ts";
import type { PostedComment } from "./posted.ts";
import { overlaps, type Suggestion } from "./suggestion.ts";

/** GitHub refuses a body of more than 65,536 characters. */
export const MAX_BODY_BYTES = 60_000;

export function fits(body: string): boolean {
  return Buffer.byteLength(body) <= MAX_BODY_BYTES;
}

export function suggestionBody(finding: DetailedFinding, { fix, lines, file }: Suggestion): string {
  const elsewhere = finding.side === "base" || file !== finding.file;
  return [
    ...opening(finding, elsewhere),
    `Fix: ${fix.title}`,
    fenced(lines.join("\n"), "suggestion"),
    nextSteps(finding),
  ].join("\n\n");
}

/** For a fix that cannot be suggested, or a finding without one. */
export function plainBody(finding: DetailedFinding, anchor: Anchor | undefined, secrets: readonly Location[]): string {
  const onDeletedLine = anchor?.on === "LEFT";
  const onOwnLine = anchor?.on === "RIGHT" && finding.side === "head" && overlaps(anchor, finding);
  const text = opening(finding, !onDeletedLine && !onOwnLine).join("\n\n");
  const fix = showableFix(finding, secrets);
  const withDiff = fix && [text, fixDiffMarkdown(fix), nextSteps(finding)].join("\n\n");
  return withDiff && fits(withDiff) ? withDiff : `${text}\n\n${nextSteps(finding)}`;
}

export function showableFix(finding: DetailedFinding, secrets: readonly Location[]): DetailedFix | undefined {
  return fixesOf(finding).find(({ edits }) => !edits.some((edit) => secrets.some((secret) => overlaps(edit, secret))));
}

/** Keeps the headline, so that replies still make sense, and drops the rest with its suggestion. */
export function closedBody({ body, marker }: PostedComment, verdict: string): string {
  const headline = body.split(/\r?\n/).find((line) => line.startsWith("**"));
  const parts = [writeMarker({ ...marker, state: "fixed" }), verdict, ...(headline ? [`Was: ${headline}`] : [])];
  return parts.join("\n\n");
}

export function hasSuggestion(body: string): boolean {
  return /^`{3,}suggestion\s*$/m.test(body);
}

export function findingPlace(finding: DetailedFinding): string {
  const address = finding.address ? `${code(finding.address)} at ` : "";
  return `${address}${code(placeOf(finding))}${finding.side === "base" ? " (before the change)" : ""}`;
}

function opening(finding: DetailedFinding, elsewhere: boolean): string[] {
  const { rule, fingerprint, identity, file } = finding;
  return [
    writeMarker({ kind: "finding", state: "open", rule, fingerprint, identity, file }),
    findingMarkdown(finding),
    ...(elsewhere ? [`This is about ${findingPlace(finding)}.`] : []),
  ];
}

function nextSteps({ rule, side, file, isOfChange }: DetailedFinding): string {
  const where =
    side === "base"
      ? "Put this line into a file of the same folder, followed by a blank line"
      : file.endsWith(".json")
        ? "JSON takes no comments, so put this line above the `module` call, or use `ignore` in the configuration"
        : "Put this line above the setting or its block";
  return [
    "<details><summary>Is this intended, or do you want to know more?</summary>",
    `${where}, with your reason${isOfChange ? ". It accepts this one change" : ""}:`,
    fenced(`# kubesnag-ignore${isOfChange ? "-once" : ""} ${rule}: REASON`, "hcl"),
    `\`kubesnag explain ${rule}\` prints the rule's page.`,
    "</details>",
  ].join("\n\n");
}
