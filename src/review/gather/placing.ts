import type { Resource } from "../../objects/object.ts";
import { isResource } from "../../objects/object.ts";
import { isOwnText } from "../../objects/positions.ts";
import type { Location } from "../../report.ts";
import { firstLineOf, locate, type Span, textOf } from "../../source/file.ts";
import type { Feed } from "../../terraform/feeds.ts";
import { feedsOf } from "../../terraform/feeds.ts";
import { spanOf } from "../../terraform/module.ts";
import type { Sighting } from "../examine/sighting.ts";
import type { Sides } from "../load/units.ts";
import type { Review } from "../review.ts";
import { inputLine } from "./input-line.ts";

export interface Placing {
  readonly at: Span;
  /** The text by which the finding is identified. It stays at the use of a value from `terraform.tfvars`. */
  readonly anchor: Span;
  /** The finding stands in the text of one environment. */
  readonly isInEnvironment?: boolean;
  /** Changed lines that led to the finding, best first. */
  readonly related: readonly Location[];
}

/** A finding stays at its own text, unless what changed is what a caller or an environment gives it. */
export function placingOf(review: Review, sighting: Sighting, sides: Sides): Placing {
  const placing = byValue(review, sighting, sides);
  const { switchedBy } = sighting.trap;
  const line =
    switchedBy && (placing.at.file.side === "base" || !review.changedLines.touches(placing.at))
      ? switchLine(review, switchedBy)
      : undefined;
  return line ? { ...placing, at: line } : placing;
}

function switchLine({ changedLines }: Review, { module, repetition }: Resource): Span | undefined {
  const levels = [
    { instance: module, argument: repetition.argument },
    ...module.callers.map(({ parent, name }) => ({
      instance: parent,
      argument: parent.children(name)?.repetition.argument,
    })),
  ];
  const spans = levels.flatMap(({ instance, argument }) =>
    argument ? [spanOf(argument), ...feedsOf(instance, [spanOf(argument)]).map(({ span }) => span)] : [],
  );
  const changed = spans.find((it) => changedLines.touches(it));
  const line = changed && changedLines.firstIn(changed);
  return changed && (line === undefined ? firstLineOf(changed) : changed.file.lineSpan(line));
}

function byValue(review: Review, sighting: Sighting, sides: Sides): Placing {
  const { object, at } = sighting;
  if (!isResource(object) || at.file.side === "base") return { at, anchor: at, related: [] };
  const sources = sourcesOf(sighting);
  const feeds = review.base ? feedsOf(object.module, sources) : [];
  const { anchor, related, isOwnChanged } = inModules(review, sighting, object, sources, feeds);
  const line = isOwnChanged ? undefined : inputLine(review, sighting, sides, feeds);
  if (!line) return { at: anchor, anchor, related };
  const isAutomatic =
    sides.head?.modules[0]?.module.variableFiles.includes(line.file.path) && !sides.unit.environment?.terragrunt;
  // In an audit nothing has changed, so a finding that a run without flags has too stays where that run puts it.
  if (isAutomatic) return { at: review.base ? line : anchor, anchor, related };
  return { at: line, anchor: line, related, isInEnvironment: true };
}

function inModules(
  { base, changedLines }: Review,
  { at, trap }: Sighting,
  object: Resource,
  sources: readonly Span[],
  feeds: readonly Feed[],
): Pick<Placing, "anchor" | "related"> & { isOwnChanged: boolean } {
  if (!base) return { anchor: at, related: [], isOwnChanged: false };
  const lineIn = (span: Span): Span[] => {
    const line = changedLines.firstIn(span);
    return line === undefined ? [] : [span.file.lineSpan(line)];
  };
  const inputs = feeds.filter(({ span }) => changedLines.touches(span));
  const calls = object.module.callers.toReversed().map(({ declaration }) => spanOf(declaration[0]));
  const around = [...object.blocks, ...calls, ...(trap.related ?? [])];
  const related = [...sources, ...inputs.map(({ span }) => span), ...around].flatMap(lineIn).map(locate);
  const isOwnChanged = [at, ...sources].some((span) => changedLines.touches(span));
  const argument = isOwnChanged ? undefined : inputs[0]?.argument;
  return { anchor: argument ? (lineIn(argument)[0] ?? firstLineOf(argument)) : at, related, isOwnChanged };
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
