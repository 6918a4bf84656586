import { fieldName } from "../../checks/support/change-wording.ts";
import type { Premise, Remedy } from "../../checks/support/remedy.ts";
import type { Intent } from "../../edit/intent.ts";
import { Code, NewBlock, Obstacle } from "../../edit/intent.ts";
import type { Rendered } from "../../edit/render.ts";
import type { KubeObject, Resource } from "../../objects/object.ts";
import { isResource } from "../../objects/object.ts";
import type { Span } from "../../source/file.ts";
import { locate, positionOf, textOf } from "../../source/file.ts";
import { directoryOf } from "../../source/snapshot.ts";
import { stepsOf } from "../../syntax/hcl/query.ts";
import { type ModuleInstance, repetitionsDownTo } from "../../terraform/module-instance.ts";
import type { Repetition } from "../../terraform/repetition.ts";
import { code } from "../../text/markdown.ts";
import type { Cursor } from "../../value/cursor.ts";
import type { Input } from "../../value/input.ts";
import { outermost } from "../../value/input.ts";
import { inputIn } from "../../value/unknown.ts";
import type { MapValue } from "../../value/value.ts";
import { moduleOf, roleOf } from "./edited-text.ts";

/**
 * Whether other inputs could make the fix wrong. Text in a module is shared by all its callers and environments, so it
 * may not rest on a variable of that module or of one above it.
 */
export function inputObstacle(
  object: KubeObject,
  { premises = [] }: Remedy,
  rendered: readonly Rendered[],
): Obstacle | undefined {
  if (!isResource(object)) return undefined;
  const spans = rendered.flatMap((it) => it.spans);
  // A var file or a unit is one environment, whose inputs the second review has.
  if (spans.every((span) => roleOf(object, span) === "input")) return undefined;
  const modules = spans.map((span) => moduleOf(object, span) ?? object.module);
  const edited = modules.reduce((a, b) => (b.address.steps.length > a.address.steps.length ? b : a));
  const matters = (input: Input | undefined): input is Input =>
    input !== undefined && input.depth <= edited.address.steps.length;

  for (const { intent } of rendered) {
    const input = choosersOf(intent, spans).find(matters);
    if (input && intent.place) return differs(intent.place, input.name);
  }
  for (const premise of premises) {
    const obstacle = "keepsPresence" in premise ? presenceObstacle(premise.keepsPresence, object, edited) : undefined;
    const open = "keepsPresence" in premise ? undefined : openPlace(premise, object, spans, matters);
    if (obstacle || open) return obstacle ?? open;
  }
  return undefined;
}

function differs(place: Cursor, cause: string): Obstacle {
  return new Obstacle(
    `${fieldName(place)} depends on ${code(cause)}, which another environment or caller can set otherwise`,
  );
}

/** The inputs that decide whether the edited text is what stands at the place. */
function choosersOf(intent: Intent, spans: readonly Span[]): (Input | undefined)[] {
  // A rewrite keeps the expression as it is written, and so whatever it comes to.
  if (intent.action === "rewrite") return [];
  const dropsValue =
    intent.action === "set-literal" ||
    (intent.action === "set" && !(intent.value instanceof Code || intent.value instanceof NewBlock));
  return inputsOnTheWay(intent.place.lineage.slice(dropsValue ? 0 : 1), spans);
}

/** Whatever picks a map that holds all the edits picks them together, so the way ends below that map. */
function inputsOnTheWay(way: readonly Cursor[], spans: readonly Span[]): (Input | undefined)[] {
  const whole = way.findIndex(({ map }) => map?.style && spans.every((span) => holds(map, span)));
  return way.slice(0, whole < 0 ? undefined : whole).map(({ value }) => value?.variesWith);
}

/** A template marks the document as a whole, which counts only where it interpolates or has a directive. */
function inputAt(place: Cursor, spans: readonly Span[]): Input | undefined {
  const holder = place.lineage.slice(1).find(({ map }) => map)?.map;
  if (place.written?.includes("${") || (holder && textOf(holder.at).includes("%{"))) return place.variesWith;
  return outermost([place.value && inputIn(place.value), ...inputsOnTheWay(place.lineage, spans)]);
}

/** By lines, since an edit may take in the blanks and the line ending around a map's last entry. */
function holds({ at }: MapValue, span: Span): boolean {
  const [outer, inner] = [locate(at), locate(span)];
  return outer.file === inner.file && outer.line <= inner.line && inner.endLine <= outer.endLine;
}

function openPlace(
  premise: Exclude<Premise, { keepsPresence: Resource }>,
  object: Resource,
  spans: readonly Span[],
  matters: (input: Input | undefined) => input is Input,
): Obstacle | undefined {
  if ("keepsKeys" in premise) {
    const input = premise.keepsKeys.lineage.map(({ value }) => value?.variesWith).find(matters);
    return input && differs(premise.keepsKeys, input.name);
  }
  if ("areEqual" in premise && haveOneSource(...premise.areEqual, object)) return undefined;
  for (const place of "areEqual" in premise ? premise.areEqual : [premise.keepsValue]) {
    const input = inputAt(place, spans);
    if (matters(input)) return differs(place, input.name);
  }
  return undefined;
}

/** Whether `a` is written like `b`, takes its value from the same text in the same way, or refers to the resource. */
function haveOneSource(a: Cursor, b: Cursor, { type, label }: Resource): boolean {
  if (!a.value || !b.value) return false;
  const [one, other] = [a.value, b.value];
  if (one.kind === "unknown" && other.kind === "unknown") return one.text === other.text;
  const isSameModule = directoryOf(one.at.file.path) === directoryOf(other.at.file.path);
  const isSameOrigin = positionOf(one.at) === positionOf(other.at);
  const isReference = a.written?.startsWith(`${type}.${label}`) === true && /^[\w.[\]"-]+$/.test(a.written);
  return (
    (isSameModule && a.written === b.written) ||
    (isSameOrigin && (isReference || one.variesWith?.name === other.variesWith?.name))
  );
}

function presenceObstacle(other: Resource, object: Resource, edited: ModuleInstance): Obstacle | undefined {
  if (!other.dormant && edited.caller && !edited.address.covers(other.instance))
    return new Obstacle(`${code(other.address)} is outside this module, whose other callers may have nothing like it`);
  const own = repetitionsDownTo(object.module, object.repetition);
  const textIn = ({ argument }: Repetition): string | undefined =>
    argument && `${directoryOf(argument.file.path)} ${textOf(argument.file.span(argument.node.value))}`;
  const followsObject = ({ argument }: Repetition): boolean =>
    argument !== undefined && stepsOf(argument.node.value)?.join(".") === `${object.type}.${object.label}`;
  const condition = repetitionsDownTo(other.module, other.repetition)
    .filter((it) => !own.some((shared) => shared === it || textIn(shared) === textIn(it)) && !followsObject(it))
    .map(({ variesWith, instances }) =>
      variesWith && variesWith.depth <= edited.address.steps.length
        ? variesWith.name
        : instances.find(({ repeatedBy }) => repeatedBy)?.repeatedBy?.reason,
    )
    .find(Boolean);
  return condition ? new Obstacle(`whether ${code(other.address)} exists depends on ${code(condition)}`) : undefined;
}
