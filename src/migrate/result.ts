import type { Secrets } from "../review/secrets/secrets.ts";
import type { SourceFile } from "../source/file.ts";
import type { Problem } from "../source/problem.ts";

/** A file's text on both sides. Undefined where there is no file. */
export interface FileChange {
  readonly path: string;
  readonly before: SourceFile | undefined;
  readonly after: string | undefined;
  /** What a diff of it must hide. */
  readonly secrets: readonly Secrets[];
}

export interface Left {
  readonly file: string;
  readonly line: number;
  readonly address: string;
  /** Markdown. */
  readonly reason: string;
  readonly steps: readonly string[];
  /** No root module in the repository reaches it, as far as the files show. */
  readonly isCalledElsewhere: boolean;
}

/** What the next plan of one environment should show. */
export interface ExpectedPlan {
  readonly root: string;
  readonly environment: string;
  readonly imports: number;
  /** Unknown values decide the instances of some blocks. */
  readonly mayBeMore: boolean;
  readonly isFromState: boolean;
}

export interface MigrationResult {
  readonly changes: readonly FileChange[];
  readonly resources: number;
  readonly dataSources: number;
  readonly left: readonly Left[];
  readonly unread: readonly Problem[];
  readonly plans: readonly ExpectedPlan[];
  /** Folders that are taken for root modules, although they have no backend. */
  readonly assumedRoots: readonly string[];
}
