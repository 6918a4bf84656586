import { isResource } from "../../objects/object.ts";
import type { Span } from "../../source/file.ts";
import { locate, SourceFile } from "../../source/file.ts";
import type { Feed } from "../../terraform/feeds.ts";
import { isInputFile } from "../../terraform/files.ts";
import type { Run } from "../../terraform/run.ts";
import { compareValues } from "../../value/compare.ts";
import type { Sighting } from "../examine/sighting.ts";
import type { Sides } from "../load/units.ts";
import type { Review } from "../review.ts";

/** The line of an environment's own text that causes a sighting: in a var file, in Terragrunt or in a map by environment. */
export function inputLine(
  review: Review,
  { object, trap: { place } }: Sighting,
  sides: Sides,
  feeds: readonly Feed[],
): Span | undefined {
  const { changedLines } = review;
  const { run } = sides.head ?? {};
  if (!run || !isResource(object)) return undefined;
  const origin = place.value?.at;
  const isInTree = (span: Span): boolean => review.head.get(span.file.path) === span.file;
  const isInput = (span: Span): boolean => isInputFile(span.file.path) && isInTree(span);
  const varying = place.variesWith?.depth === 0 ? place.variesWith.name : undefined;
  const isChosen = varying !== undefined && run.setup.chosen?.has(varying) === true;
  if (origin && (isInput(origin) || (isChosen && review.base)) && changedLines.touches(origin))
    return changedLine(review, origin);
  if (!review.base) return undefined;

  const old = sides.base?.run;
  const differs = (name: string): boolean =>
    compareValues(old?.assignment(name)?.value, run.assignment(name)?.value) !== "same";
  const used = [...feeds.flatMap(({ variable }) => variable ?? []), ...(varying ? [varying.replace("var.", "")] : [])];
  // Where no Terraform file has changed, some input is the cause even if the way to it is not plain.
  const isModuleTouched = sides.head?.modules.some(({ module }) =>
    module.files.some(({ path }) => review.touched.has(path)),
  );
  const others = isModuleTouched ? [] : (sides.head?.modules[0]?.module.variables.keys() ?? []);
  const name = [...used, ...others].find(differs);
  if (name === undefined) return undefined;

  const { value, span } = run.assignment(name) ?? {};
  const written = [span, value?.at].find((it) => it && isInput(it) && changedLines.touches(it));
  if (written) return changedLine(review, written);
  // The assignment is gone, or takes its value from another line or file.
  const was = old?.assignment(name)?.span;
  const near = was ?? span;
  const files = [...new Set([near?.file.path, ...run.reads])].flatMap((path) =>
    path !== undefined && review.touched.has(path) && isWrapperOrInput(path, run) ? path : [],
  );
  const lines = files.flatMap((path) => {
    const file = review.head.get(path);
    return file instanceof SourceFile
      ? (changedLines.nearest(file, near?.file.path === path ? locate(near).line : 1) ?? [])
      : [];
  });
  return lines[0];
}

function isWrapperOrInput(path: string, { setup }: Run): boolean {
  return isInputFile(path) || setup.wrapper?.reads.has(path) === true;
}

function changedLine({ changedLines }: Review, span: Span): Span {
  return span.file.lineSpan(changedLines.firstIn(span) ?? locate(span).line);
}
