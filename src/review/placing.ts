import { isOwnText } from "../kubernetes/positions.ts";
import type { Location } from "../report.ts";
import { firstLineOf, locate, type Span, textOf } from "../source/file.ts";
import { inputsOf } from "../terraform/inputs.ts";
import { argumentOf, spanOf } from "../terraform/module.ts";
import type { Hit } from "./examine.ts";
import type { Review } from "./review.ts";

export interface Placing {
  readonly at: Span;
  /** Changed lines that led to the finding, best first. */
  readonly related: readonly Location[];
}

/** A finding stays at its own text, unless that is in a module and what changed is what a caller gives it. */
export function placeHit({ base, changedLines }: Review, hit: Hit): Placing {
  const { object, at } = hit;
  if (!base || object.form === "yaml" || at.file.side === "base") return { at, related: [] };
  const lineIn = (span: Span): Span[] => {
    const line = changedLines.firstIn(span);
    return line === undefined ? [] : [span.file.lineSpan(line)];
  };
  const sources = sourcesOf(hit);
  const inputs = inputsOf(object.module, sources).filter(({ span }) => changedLines.touches(span));
  const calls = object.module.callers.toReversed().map(({ declaration }) => spanOf(declaration[0]));
  const around = [...object.blocks, ...calls, ...(hit.trap.related ?? [])];
  const causes = [...sources, ...inputs.map(({ span }) => span), ...around].flatMap(lineIn);
  const argument = [at, ...sources].some((span) => changedLines.touches(span)) ? undefined : inputs[0]?.argument;
  return { at: argument ? (lineIn(argument)[0] ?? firstLineOf(argument)) : at, related: causes.map(locate) };
}

/** The object's own text that decides what is at the place. */
function sourcesOf({ object, trap: { place } }: Hit): Span[] {
  if (object.form === "yaml") return [];
  const entries = place.lineage
    .flatMap((cursor) => cursor.entries)
    .filter(({ span }) => object.blocks.some((block) => block.file === span.file) && isOwnText(object, span));
  const [nearest, ...outer] = entries;
  const loops = outer
    .filter(({ form }) => form === "dynamic")
    .map(({ span }) => ({ ...span, end: span.start + Math.max(0, textOf(span).search(/\bcontent\s*\{/)) }));
  const own = [...(nearest ? [nearest.span] : []), ...loops];
  const repetition = own.some((span) => /\b(each|count)\./.test(textOf(span))) && object.repetition;
  const argument = repetition && argumentOf(object.declaration, repetition);
  return argument ? [...own, spanOf(argument)] : own;
}
