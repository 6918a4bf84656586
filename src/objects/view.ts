import { cached } from "../cached.ts";
import { namedFieldsOf, typeOfKind } from "../kubernetes/shapes.ts";
import type { Cursor } from "../value/cursor.ts";
import { identifyingText } from "../value/cursor.ts";
import { formOf } from "./forms.ts";
import type { KubeObject } from "./object.ts";
import { isBuiltIn, isKind } from "./object.ts";

/** A place with the name that Kubernetes' API reference has for its type, such as `EnvVar` or `Quantity`. */
export interface Part {
  readonly type: string;
  readonly place: Cursor;
}

/** One map of a Secret's values. */
export interface SecretMap {
  readonly place: Cursor;
  readonly encoding: "plain" | "base64";
}

/** Reads an object of any form by the paths of Kubernetes' API, and gives the places as they are written. */
export class View {
  constructor(
    private readonly object: KubeObject,
    private readonly start: Cursor,
  ) {}

  /** Such as `spec.jobTemplate.spec.suspend`. */
  get(path: string): Cursor {
    return path.split(".").reduce((place, field) => this.#field(place, field), this.start);
  }

  /** Like `get`, where `*` is every item or field. An unknown on the way is given in place of what it hides. */
  select(pattern: string): Cursor[] {
    const step = (place: Cursor, field: string): Cursor[] =>
      field === "*" || place.unknown ? place.select(field) : [this.#field(place, field)];
    return pattern.split(".").reduce((places, field) => places.flatMap((it) => step(it, field)), [this.start]);
  }

  /** The text that the API server is sent, which may be the provider's own default or have holes. */
  sent(path: string): string | undefined {
    const [place, form] = [this.get(path), formOf(this.object)];
    const isUnset = place.isAbsent || (form.dropsEmptyStrings && place.string === "");
    return isUnset ? form.defaultAt(this.object, place) || undefined : identifyingText(place);
  }

  /** Every place of a built-in kind that has a named type. An unknown list or map stands for its members. */
  parts(): readonly Part[] {
    return partsOf(this.object);
  }

  secretMaps(): SecretMap[] {
    if (!isKind(this.object, "Secret", "SecretV1Data")) return [];
    return Object.entries(formOf(this.object).secretMaps).map(([name, encoding]) => ({
      place: this.object.body.field(name),
      encoding,
    }));
  }

  #field(holder: Cursor, field: string): Cursor {
    return formOf(this.object)
      .spell(this.object, holder, field)
      .reduce((place, name) => place.field(name), holder);
  }
}

/** Paths start at `from`, which is by default the whole object. */
export function api(object: KubeObject, from: Cursor = object.body): View {
  return new View(object, from);
}

const partsOf = cached((object: KubeObject): readonly Part[] => {
  const parts: Part[] = [];
  const collect = (place: Cursor, type: string): void => {
    if (place.isAbsent) return;
    parts.push({ type, place });
    for (const [field, inner] of place.map ? namedFieldsOf(type) : []) {
      const holder = api(object, place).get(field);
      for (const member of inner.isCollection ? holder.select("*") : [holder]) collect(member, inner.type);
    }
  };
  const type = isBuiltIn(object) ? typeOfKind(object.apiVersion, object.kind) : undefined;
  if (type) collect(object.body, type);
  return parts;
});
