import { posix } from "node:path";
import { checks as allChecks } from "../checks/index.ts";
import type { Check } from "../checks/support/check.ts";
import { ignoredBy } from "../config/ignored.ts";
import type { Settings } from "../config/settings.ts";
import { readData } from "../providers/kubectl/documents.ts";
import { readBack } from "../providers/kubernetes/read-back.ts";
import type { ContentsById } from "../source/snapshot.ts";
import { Snapshot } from "../source/snapshot.ts";
import { Budget } from "../terraform/budget.ts";
import { ParseCache } from "../terraform/parse-cache.ts";
import type { Evaluation } from "../terraform/run.ts";
import type { InputSource } from "../terraform/setup.ts";
import type { ReviewRequest } from "./request.ts";
import { ChangedLines } from "./scope/changed-lines.ts";
import type { Paths } from "./scope/selection.ts";
import { Selection } from "./scope/selection.ts";
import { touchedPaths } from "./scope/touched.ts";
import { HeadSurroundings } from "./surroundings/surroundings.ts";

/** What kubesnag's own callers may choose, beyond the published request. */
export interface ReviewOptions {
  /** By default, all rules. */
  readonly checks?: readonly Check[];
  readonly now?: Date;
  /** What to report on, in place of `within`. */
  readonly paths?: Paths | undefined;
  /** `--var-file` and `--var` in the order in which they were given, in place of those of the settings. */
  readonly flags?: readonly InputSource[] | undefined;
  /** No fix will be posted or written, so HashiCorp's parser, which is slow to load, need not read them too. */
  readonly onlyPrinted?: boolean;
}

/** What every step of one review shares. */
export interface Review extends Evaluation {
  readonly base: Snapshot | undefined;
  readonly head: Snapshot;
  readonly settings: Settings;
  /** The rules that are switched on. */
  readonly checks: readonly Check[];
  /** Of all rules, on or off. */
  readonly ruleIds: readonly string[];
  readonly now: Date;
  /** The files that the change touches; in an audit, all. */
  readonly touched: ReadonlySet<string>;
  readonly changedLines: ChangedLines;
  readonly surroundings: HeadSurroundings;
  /** The var files and values for every root module. */
  readonly flags: readonly InputSource[];
  readonly selection: Selection;
  isIgnored(path: string): boolean;
  /** Not ignored, and in what was asked for or used by a module there, which `users` may name. */
  isWanted(path: string, ...users: readonly (string | undefined)[]): boolean;
}

export async function openReview(
  { base: baseTree, head: headTree, settings = {}, within = "" }: ReviewRequest,
  { checks = allChecks, now = new Date(), flags, paths }: ReviewOptions,
): Promise<Review> {
  const byId: ContentsById = new Map();
  const [base, head] = await Promise.all([
    baseTree && Snapshot.open(baseTree, "base", byId),
    Snapshot.open(headTree, "head", byId),
  ]);
  const isIgnored = ignoredBy(settings);
  const touched = await touchedPaths(base, head);
  const parse = new ParseCache();
  const selection = new Selection(paths ?? { folders: [within], files: [] });
  const review: Review = {
    base,
    head,
    settings,
    checks: checks.filter(({ id }) => settings.rules?.[id] !== "off"),
    now,
    ruleIds: checks.map(({ id }) => id),
    parse,
    surroundings: new HeadSurroundings(() => review),
    budget: new Budget(),
    readBack,
    readData,
    comparesSides: base !== undefined,
    flags: flags ?? [
      ...(settings.varFiles ?? []).map((file) => ({ file: posix.normalize(file) })),
      ...Object.entries(settings.variables ?? {}).map(([name, text]) => ({ name, text })),
    ],
    isIgnored,
    touched,
    changedLines: new ChangedLines(base, touched),
    selection,
    isWanted: (path, ...users) => selection.has(path, users) && !isIgnored(path),
  };
  return review;
}
