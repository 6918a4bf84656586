import { cachedLast } from "../../cached.ts";
import type { Sender } from "../../kubernetes/field.ts";
import { Field } from "../../kubernetes/field.ts";
import type { Misfit, Reading } from "../../kubernetes/misfits.ts";
import { misfitsIn } from "../../kubernetes/misfits.ts";
import type { Shape } from "../../kubernetes/shapes.ts";
import { shapeOfKind, versionsOfKind } from "../../kubernetes/shapes.ts";
import { BETA_TYPES, betaBlocksOf } from "../../providers/kubernetes/beta-types.ts";
import { appliesServerSide, formOf } from "../forms.ts";
import type { KubeObject, TypedResource } from "../object.ts";
import { providerAtLeast } from "../object.ts";
import { looksLikePlaceholder } from "../placeholder.ts";
import { DocumentSender } from "./document.ts";
import { TypedSender } from "./typed.ts";

/** Undefined unless the object is of a kind and version that the tables describe. */
export const builtInShape: (object: KubeObject) => Shape | undefined = cachedLast((object) =>
  shapeOfKind(object.form === "typed" ? apiVersionOf(object) : object.apiVersion, object.kind),
);

/** Provider 1 lays its blocks out otherwise, and the beta types call APIs that the tables lack. */
function apiVersionOf(resource: TypedResource): string | undefined {
  const { type, body, kind = "" } = resource;
  const isBeta = betaBlocksOf(type, body)?.length ?? type in BETA_TYPES;
  if (isBeta || !providerAtLeast(resource, "2.0")) return undefined;
  const version = /_(v\d)$/.exec(type)?.[1] ?? "v1";
  return versionsOfKind(kind).find((it) => it.endsWith(version));
}

function readingOf(object: KubeObject, release: string): Reading {
  const { converts, hasPlaceholders } = formOf(object);
  return { release, converts, isPlaceholder: hasPlaceholders ? looksLikePlaceholder : () => false };
}

/** An object is looked at for one release only. */
const misfitsByShape = cachedLast((_: KubeObject) => new Map<Shape, Misfit[]>());

/** Of a manifest or plain YAML. */
export function misfitsOf(object: KubeObject, shape: Shape, release: string): Misfit[] {
  const known = misfitsByShape(object);
  if (!known.has(shape)) known.set(shape, misfitsIn({ place: object.body, shape }, readingOf(object, release)));
  return known.get(shape) as Misfit[];
}

const wholeByShape = cachedLast((_: KubeObject) => new Map<Shape, Field>());

/** The object as the API server receives it. In a fragment, what is not written is unknown. */
export function asSent(object: KubeObject, shape: Shape, release: string, isFragment = false): Field {
  const known = isFragment ? undefined : wholeByShape(object);
  const top = known?.get(shape) ?? new Field(senderOf(object, shape, release, isFragment), object.body, shape);
  known?.set(shape, top);
  return top;
}

function senderOf(object: KubeObject, shape: Shape, release: string, isFragment: boolean): Sender {
  if (object.form === "typed") return new TypedSender(object, release);
  const misfits = misfitsOf(object, shape, release);
  return new DocumentSender(readingOf(object, release), misfits, isFragment, appliesServerSide(object));
}
