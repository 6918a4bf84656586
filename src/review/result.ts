import type { DetailedEdit } from "../edit/render.ts";
import type { Finding, Fix, Location, Report, Skipped } from "../report.ts";
import type { Problem } from "../source/problem.ts";

export interface DetailedFix extends Fix {
  /** One of the rule's `proofs`. */
  readonly kind: string;
  /** Sorted by file and line. They never overlap. */
  readonly edits: readonly DetailedEdit[];
}

/** A finding with what the reporters and the GitHub layer need beyond the published fields. */
export interface DetailedFinding extends Finding {
  readonly fix: DetailedFix | null;
  /** Verified alternatives to `fix`, best first, for when its lines cannot take a suggestion. */
  readonly otherFixes: readonly DetailedFix[];
  /** Head-side places that led to the finding, best first, for when its own lines are outside the diff. */
  readonly related: readonly Location[];
  /** The first lines of the location, with Secret values masked. */
  readonly excerpt: readonly string[];
  /** The fingerprint without the folder, so that it survives a move. Several findings may share it. */
  readonly identity: string;
  /** Findings with the same `cause` are one problem met in many places, and are shown together. */
  readonly cause: string;
  /** It is about what the change does, so a later review will not see it again. */
  readonly isOfChange: boolean;
  /** Links to upstream evidence for the rule. */
  readonly evidence: readonly string[];
}

export interface DetailedSkipped extends Skipped {
  /**
   * `crashed`: a rule threw. `failed`: unreadable, invalid or past a limit. `template`: Helm and the like. `unknown`: a
   * value or a search. `remote`: modules outside the tree. `version`: newer than the tables. `hint`: a misspelt ignore.
   * `unplaced`: an environment that was not reviewed.
   */
  readonly kind: "crashed" | "failed" | "template" | "unknown" | "remote" | "version" | "hint" | "unplaced";
}

/** Something that a step could not look at. */
export type Gap = Problem & Pick<DetailedSkipped, "kind">;

export interface IgnoredFinding extends DetailedFinding {
  /** The change itself adds the comment that hides it, so its reviewers see that. */
  readonly isIgnoreNew: boolean;
}

export interface AddedIgnore {
  readonly file: string;
  readonly line: number;
  readonly rule: string;
  /** Text from the repository; may be empty. */
  readonly reason: string;
}

export interface ReviewResult extends Report {
  /** Worst first, then by file and line. */
  readonly findings: readonly DetailedFinding[];
  readonly skipped: readonly DetailedSkipped[];
  readonly ignored: readonly IgnoredFinding[];
  readonly addedIgnores: readonly AddedIgnore[];
  /** Head paths in which a finding may be missing because something that they depend on failed to load. */
  readonly incomplete: readonly string[];
  /** Head lines that hold a Secret's value. No output may repeat them. Lists only files that have a fix. */
  readonly secretLines: readonly Location[];
  /** Resource blocks and plain YAML objects that were looked at, and how many of them met an unknown value. */
  readonly coverage: { readonly resources: number; readonly blocked: number; readonly documents: number };
  /** In an audit, the resource blocks whose type their provider warns about. */
  readonly deprecated?: number;
}
