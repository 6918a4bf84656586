import { ignoredBy } from "../config/ignored.ts";
import { append, groupBy } from "../group-by.ts";
import type { ReviewRequest } from "../review/request.ts";
import { openReview } from "../review/review.ts";
import type { Secrets } from "../review/secrets/secrets.ts";
import { locate, type SourceFile } from "../source/file.ts";
import { directoryOf, type Snapshot } from "../source/snapshot.ts";
import { compareText } from "../value/value.ts";
import { assemble } from "./assemble.ts";
import type { Candidate, Use } from "./candidate.ts";
import { judgeUses } from "./decide.ts";
import { importFromState } from "./from-state.ts";
import type { ExpectedPlan, FileChange, Left, MigrationResult } from "./result.ts";
import type { State } from "./state.ts";
import { stepsFor } from "./steps.ts";
import { MigrationSurvey } from "./survey.ts";
import { verify } from "./verify.ts";

export type Stage = "Reading" | "Checking";

export interface MigrationRequest extends Pick<ReviewRequest, "head" | "within" | "settings"> {
  readonly state?: State | undefined;
  readonly onProgress?: (done: number, total: number, stage: Stage) => void;
}

/** Works out the migration of a tree to the provider's current types, and checks it. It writes nothing. */
export async function planMigration({ state, onProgress, ...request }: MigrationRequest): Promise<MigrationResult> {
  // An ignored root module still needs its imports.
  const { ignore: _ignore, ...settings } = request.settings ?? {};
  const review = await openReview({ ...request, settings }, {});
  const survey = await MigrationSurvey.of(review, (done, total) => onProgress?.(done, total, "Reading"));
  const { catalogue } = survey;
  const isIgnored = ignoredBy(request.settings ?? {});
  if (state) importFromState(state, survey, request.within ?? "");
  judgeUses(survey, (path) => review.isWanted(path) && !isIgnored(path));

  const accepted = new Set<string>();
  const checking = { ...request, onProgress: (done: number, total: number) => onProgress?.(done, total, "Checking") };
  for (;;) {
    const texts = await assemble(catalogue, review.head);
    const chosen = catalogue.all.filter(({ hindrance }) => !hindrance);
    if (chosen.length > 0 && !(await verify(chosen, texts, checking, accepted))) continue;
    const uses = chosen.flatMap((it) => [...it.uses.values()]).filter(({ top }) => top.role === "root");
    return {
      changes: changesOf(texts, survey, review.head),
      resources: chosen.filter(({ isData }) => !isData).length,
      dataSources: chosen.filter(({ isData }) => isData).length,
      left: catalogue.all
        .filter(({ at }) => !isIgnored(at.file.path))
        .flatMap(leftOf)
        .sort((a, b) => compareText(a.file, b.file) || a.line - b.line),
      unread: [...survey.unread.values()].filter(({ file }) => !isIgnored(file)),
      plans: plansOf(uses),
      assumedRoots: [...new Set(uses.flatMap(({ top }) => (top.keepsState ? [] : top.directory)))],
    };
  }
}

function changesOf(
  texts: ReadonlyMap<string, string>,
  { tops, callers }: MigrationSurvey,
  head: Snapshot,
): FileChange[] {
  const byFolder = new Map<string, Secrets[]>();
  for (const top of tops.values())
    for (const folder of new Set([top.directory, ...top.reportedAs]))
      for (const it of top.secrets) append(byFolder, folder, it);
  for (const [folder, above] of callers)
    for (const it of [...above].flatMap(({ secrets }) => secrets)) append(byFolder, folder, it);
  return [...texts]
    .sort(([a], [b]) => compareText(a, b))
    .map(([path, after]) => ({
      path,
      before: head.get(path) as SourceFile | undefined,
      after,
      // The target of a link may lie in no module's folder.
      secrets: byFolder.get(directoryOf(path)) ?? [...tops.values()].flatMap(({ secrets }) => secrets),
    }));
}

function leftOf(candidate: Candidate): Left[] {
  const { hindrance, address, at, uses } = candidate;
  if (!hindrance) return [];
  const { file, line } = locate(at);
  const isCalledElsewhere = [...uses.values()].some(({ top }) => top.role === "module");
  return [{ file, line, address, reason: hindrance.message, steps: stepsFor(candidate), isCalledElsewhere }];
}

function plansOf(uses: readonly Use[]): ExpectedPlan[] {
  return [...groupBy(uses, ({ top }) => top)].flatMap(([{ directory, environments }, own]) =>
    Array.from(environments, (environment) => {
      const counts = own
        .filter(({ instances }) => instances.has(environment))
        .map(({ instances }) => instances.get(environment)?.length);
      return {
        root: directory,
        environment,
        imports: counts.reduce<number>((sum, it) => sum + (it ?? 0), 0),
        mayBeMore: counts.includes(undefined),
        isFromState: own.some(({ isFromState }) => isFromState),
      };
    }),
  );
}
