import type { Location } from "../report.ts";
import type { DetailedFinding, ReviewResult } from "../review/result.ts";
import { type Anchor, anchorFor, fixesOf } from "./anchor.ts";
import { clash, type PlacedSuggestion } from "./clash.ts";
import { fits, plainBody, suggestionBody } from "./comment.ts";
import type { Diff } from "./diff.ts";
import { changedRange, overlaps, type Suggestion, suggestionAt, suggestionsFor } from "./suggestion.ts";

export interface Draft {
  readonly finding: DetailedFinding;
  readonly anchor: Anchor;
  readonly body: string;
  readonly suggestion?: Suggestion;
}

/** Drafts comments so that all their suggestions can be committed in one batch. */
export class Placer {
  readonly #diff: Diff;
  readonly #secrets: readonly Location[];
  readonly #claimed: Location[] = [];
  readonly #placed: PlacedSuggestion[] = [];
  readonly #wanted: readonly (readonly [DetailedFinding, Location])[];

  constructor({ findings, secretLines }: ReviewResult, diff: Diff) {
    this.#diff = diff;
    this.#secrets = secretLines;
    this.#wanted = findings.flatMap((finding) => {
      const range = finding.fix && changedRange(finding.fix);
      return range ? [[finding, range] as const] : [];
    });
  }

  /** For an earlier suggestion of which only the lines are known. */
  claim(range: Location): void {
    this.#claimed.push(range);
  }

  keep({ suggestion, finding: { address } }: Draft): void {
    if (suggestion) this.#placed.push({ suggestion, address });
  }

  /** A new comment in the best form that the diff allows, or undefined if only the summary can hold the finding. */
  draft(finding: DetailedFinding): Draft | undefined {
    const free = this.#candidates(finding).filter((candidate) => this.#isFree(finding, candidate));
    const ofBestFix = free.filter(({ fix }) => fix === free[0]?.fix);
    // An insertion can lean on either neighbour: leave alone one that another fix has to change.
    const suggestion = ofBestFix.find((candidate) => !this.#isWantedByOther(candidate, finding)) ?? free[0];
    if (suggestion) return suggesting(finding, suggestion);
    const anchor = anchorFor(finding, this.#diff);
    const draft = anchor && { finding, anchor, body: plainBody(finding, anchor, this.#secrets) };
    return draft && fits(draft.body) ? draft : undefined;
  }

  /** A comment cannot be moved, so it has a suggestion only while a fix still fits its lines. */
  redraft(finding: DetailedFinding, anchor: Anchor): Draft {
    const suggestion =
      anchor.on === "RIGHT"
        ? fixesOf(finding)
            .flatMap((fix) => suggestionAt(anchor, fix, this.#diff) ?? [])
            .find((candidate) => this.#isPostable(finding, candidate) && this.#isFree(finding, candidate))
        : undefined;
    if (suggestion) return suggesting(finding, suggestion);
    return { finding, anchor, body: plainBody(finding, anchor, this.#secrets) };
  }

  /** An outdated comment has no lines. Its suggestion may stay as long as it is what we would suggest today. */
  outdatedBody(finding: DetailedFinding, body: string): string {
    const current = this.#candidates(finding).some((candidate) => suggestionBody(finding, candidate) === body);
    return current ? body : plainBody(finding, undefined, this.#secrets);
  }

  /** Equal for findings whose comments would say the same thing in the same place. */
  spotOf(finding: DetailedFinding): string {
    const [best] = this.#candidates(finding);
    return JSON.stringify(
      best ? [finding.rule, best.file, best.line, best.lines] : [finding.cause, anchorFor(finding, this.#diff)],
    );
  }

  #candidates(finding: DetailedFinding): Suggestion[] {
    return fixesOf(finding)
      .flatMap((fix) => suggestionsFor(fix, this.#diff))
      .filter((candidate) => this.#isPostable(finding, candidate));
  }

  #isPostable(finding: DetailedFinding, suggestion: Suggestion): boolean {
    return !this.#secrets.some((secret) => overlaps(secret, suggestion)) && fits(suggestionBody(finding, suggestion));
  }

  #isFree({ address }: DetailedFinding, suggestion: Suggestion): boolean {
    return (
      !this.#claimed.some((claimed) => overlaps(claimed, suggestion)) &&
      !this.#placed.some((offer) => clash(offer, { suggestion, address }, this.#diff))
    );
  }

  #isWantedByOther(range: Location, finding: DetailedFinding): boolean {
    return this.#wanted.some(([other, wanted]) => other !== finding && overlaps(wanted, range));
  }
}

function suggesting(finding: DetailedFinding, suggestion: Suggestion): Draft {
  const { file, line, endLine } = suggestion;
  return {
    finding,
    suggestion,
    anchor: { on: "RIGHT", file, line, endLine },
    body: suggestionBody(finding, suggestion),
  };
}
