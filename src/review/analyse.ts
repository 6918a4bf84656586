import { referenceParserAccepts } from "../syntax/hcl/reference-parser.ts";
import { Survey } from "./examine/survey.ts";
import { chooseFixes } from "./fix/choose.ts";
import { Proposer } from "./fix/propose.ts";
import { gatherSightings } from "./gather/gather.ts";
import { Ignores } from "./gather/ignores.ts";
import { findingOf, ordered } from "./report/findings.ts";
import type { ReviewRequest } from "./request.ts";
import type { ReviewResult } from "./result.ts";
import type { ReviewOptions } from "./review.ts";
import { openReview } from "./review.ts";
import { findScope } from "./scope/scope.ts";
import { Secrets } from "./secrets/secrets.ts";

/** The one review behind the command line, the Action, the App and the library. */
export async function analyse(request: ReviewRequest, options: ReviewOptions = {}): Promise<ReviewResult> {
  const review = await openReview(request, options);
  const paths = [...review.touched].filter((path) => review.isWanted(path)).sort();
  const scope = await findScope(review, review.base ? [...review.touched] : paths);
  const survey = new Survey(review, request.onProgress);
  await survey.run(scope, paths);

  const ignores = await Ignores.find(review);
  for (const hint of ignores.hints) survey.ledger.note("hint", hint);
  const { reported, ignored } = gatherSightings(review, survey.examinations, ignores);
  const secrets = new Secrets(survey.examinations.flatMap(({ base, head }) => [base ?? [], head ?? []].flat()));
  const choices = await chooseFixes(
    review,
    reported,
    new Proposer(review, secrets, scope.touchedModules, survey.ownersOf),
    {
      readersOf: (path) => survey.readers.get(path) ?? [],
      accepts: options.onlyPrinted ? async () => true : referenceParserAccepts,
    },
  );
  const editedFiles = new Set(
    [...choices.values()].flatMap(({ fixes }) => fixes.flatMap(({ edits }) => edits.map(({ file }) => file))),
  );
  return {
    findings: ordered(Array.from(choices, ([sightings, choice]) => findingOf(review, sightings, choice, secrets))),
    ignored: ordered(
      ignored.map(({ sightings, by }) => ({
        ...findingOf(review, sightings, { fixes: [] }, secrets),
        isIgnoreNew: ignores.isAdded(by),
      })),
    ),
    ...survey.ledger.close(),
    addedIgnores: ignores.list,
    secretLines: [...editedFiles].flatMap((path) => secrets.linesIn(path)),
  };
}
