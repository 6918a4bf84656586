import { groupBy } from "../group-by.ts";
import { referenceParserAccepts } from "../hcl/reference-parser.ts";
import { gatherCases } from "./cases.ts";
import { findingOf, ordered } from "./findings.ts";
import { AddedIgnores, isIgnored } from "./ignores.ts";
import { proposalsFor } from "./proposals.ts";
import type { ReviewRequest } from "./request.ts";
import type { ReviewResult } from "./result.ts";
import { openReview, type ReviewOptions } from "./review.ts";
import { findScope } from "./scope.ts";
import { Secrets } from "./secrets.ts";
import { Survey } from "./survey.ts";
import { verified } from "./verify.ts";

/** The one review behind the command line, the Action, the App and the library. */
export async function analyse(request: ReviewRequest, options: ReviewOptions = {}): Promise<ReviewResult> {
  const review = await openReview(request, options);
  const paths = [...review.touched].filter((path) => review.isWanted(path)).sort();
  const scope = await findScope(review.base ? [...review.touched] : paths, review.base, review.head);
  const survey = new Survey(review, request.onProgress);
  await survey.run(scope, paths);

  const added = await AddedIgnores.find(review);
  const cases = gatherCases(review, survey.examinations, (hit) => isIgnored(hit) || added.coversDeletion(hit));
  const secrets = new Secrets(
    survey.examinations.flatMap(({ base, head }) => [...(base?.objects ?? []), ...(head?.objects ?? [])]),
  );
  const proposals = cases.flatMap((found) => proposalsFor(review, found, secrets, scope.touchedModules));
  const passed = await verified(review, proposals, {
    readersOf: (path) => survey.readers.get(path) ?? [],
    accepts: options.onlyPrinted ? async () => true : referenceParserAccepts,
  });
  const fixes = groupBy(
    proposals.filter((it) => passed.has(it)),
    (it) => it.case,
  );
  const editedFiles = new Set([...passed].flatMap(({ edits }) => edits.map(({ file }) => file)));
  return {
    findings: ordered(cases.map((found) => findingOf(review, found, fixes.get(found) ?? [], secrets))),
    ...survey.ledger.close(),
    addedIgnores: added.list,
    secretLines: [...editedFiles].flatMap((path) => secrets.linesIn(path)),
  };
}
