import { isResource } from "../../objects/object.ts";
import { isOwnText } from "../../objects/positions.ts";
import type { Location } from "../../report.ts";
import { firstLineOf, locate, type Span, textOf } from "../../source/file.ts";
import { feedsOf } from "../../terraform/feeds.ts";
import { spanOf } from "../../terraform/module.ts";
import type { Sighting } from "../examine/sighting.ts";
import type { Review } from "../review.ts";

export interface Placing {
  readonly at: Span;
  /** Changed lines that led to the finding, best first. */
  readonly related: readonly Location[];
}

/** A finding stays at its own text, unless that is in a module and what changed is what a caller gives it. */
export function placingOf({ base, changedLines }: Review, sighting: Sighting): Placing {
  const { object, at } = sighting;
  if (!base || !isResource(object) || at.file.side === "base") return { at, related: [] };
  const lineIn = (span: Span): Span[] => {
    const line = changedLines.firstIn(span);
    return line === undefined ? [] : [span.file.lineSpan(line)];
  };
  const sources = sourcesOf(sighting);
  const inputs = feedsOf(object.module, sources).filter(({ span }) => changedLines.touches(span));
  const calls = object.module.callers.toReversed().map(({ declaration }) => spanOf(declaration[0]));
  const around = [...object.blocks, ...calls, ...(sighting.trap.related ?? [])];
  const causes = [...sources, ...inputs.map(({ span }) => span), ...around].flatMap(lineIn);
  const argument = [at, ...sources].some((span) => changedLines.touches(span)) ? undefined : inputs[0]?.argument;
  return { at: argument ? (lineIn(argument)[0] ?? firstLineOf(argument)) : at, related: causes.map(locate) };
}

/** The object's own text that decides what is at the place. */
function sourcesOf({ object, trap: { place } }: Sighting): Span[] {
  if (!isResource(object)) return [];
  const entries = place.lineage
    .flatMap((cursor) => cursor.entries)
    .filter(({ span }) => object.blocks.some((block) => block.file === span.file) && isOwnText(object, span));
  const [nearest, ...outer] = entries;
  const loops = outer
    .filter(({ form }) => form === "dynamic")
    .map(({ span }) => ({ ...span, end: span.start + Math.max(0, textOf(span).search(/\bcontent\s*\{/)) }));
  const own = [...(nearest ? [nearest.span] : []), ...loops];
  const argument = own.some((span) => /\b(each|count)\./.test(textOf(span))) && object.repetition.argument;
  return argument ? [...own, spanOf(argument)] : own;
}
