import { isAtLeast } from "../terraform/versions.ts";
import { code } from "../text/markdown.ts";
import type { Cursor, Step } from "../value/cursor.ts";
import { ANY, type Shape } from "./shapes.ts";

export interface Text {
  readonly text: string;
  /** It is sent as a number, which matters where a number or a string will do. */
  readonly isNumber?: boolean;
}

/** `opaque` is there and not empty, but not known. An `unknown` may be absent. */
export type Content = "absent" | "unknown" | "opaque" | "collection" | Text;

/** How one object's text becomes a request to one cluster. */
export interface Sender {
  /** `X.Y` */
  readonly release: string;
  /** Server-side apply refuses a list with two items of the same key. */
  readonly appliesServerSide?: boolean;
  placeOf(holder: Field, name: string): Cursor;
  /** The fields of Kubernetes for which something is written in an object or map. */
  namesIn(holder: Field): readonly string[];
  placesOfItems(list: Field): readonly Cursor[];
  contentOf(field: Field): Content;
  /** Whether a list or map may get members that are not written in it. */
  isOpen(collection: Field): boolean;
}

const NONE: readonly Field[] = [];

/**
 * A field of an object as the API server receives it, whichever form wrote it. Every question has the answer "no" where
 * the truth is not known, so `isSet` and `isUnset` can both be false.
 */
export class Field {
  #content: Content | undefined;
  #children: Map<string, Field> | undefined;
  #items: readonly Field[] | undefined;

  constructor(
    readonly sender: Sender,
    readonly place: Cursor,
    readonly shape: Shape,
    readonly parent?: Field,
    readonly step?: Step,
    /** A block that may not occur is looked at as it is if it does. */
    readonly isTakenAsPresent: boolean = false,
  ) {}

  get content(): Content {
    if (this.#content) return this.#content;
    const outer = this.parent?.content;
    this.#content = outer === "unknown" || outer === "opaque" ? "unknown" : this.sender.contentOf(this);
    return this.#content;
  }

  get isAbsent(): boolean {
    return this.content === "absent";
  }

  /** It is sent, be it empty, zero or false. */
  get isPresent(): boolean {
    return this.content !== "absent" && this.content !== "unknown";
  }

  /** It is sent, and is not an empty string, list or map. */
  get isSet(): boolean {
    if (this.content !== "collection" || this.shape.sort === "object") return this.isPresent && this.text !== "";
    return this.members.some((it) => it.isPresent);
  }

  get isUnset(): boolean {
    if (this.content !== "collection") return this.isAbsent || this.text === "";
    return this.shape.sort !== "object" && this.isComplete && this.members.every((it) => it.isAbsent);
  }

  get text(): string | undefined {
    return typeof this.content === "object" ? this.content.text : undefined;
  }

  get number(): number | undefined {
    return typeof this.content === "object" && this.content.isNumber ? Number(this.content.text) : undefined;
  }

  /** The text, or the server's default where there is none. */
  or(fallback: string): string | undefined {
    return this.isUnset ? fallback : this.text;
  }

  get isTrue(): boolean {
    return this.text === "true";
  }

  /** Whether `members` are all that the list or map has, and each of them is certainly there. */
  get isComplete(): boolean {
    if (this.content !== "collection") return this.isAbsent;
    const mayBeMissing = (it: Field): boolean => it.content === "unknown" && !it.shape.sort.endsWith("tring");
    return !this.sender.isOpen(this) && !(this.shape.sort === "list" && this.members.some(mayBeMissing));
  }

  /** The items of a list, or the written fields of a map or an object. */
  get members(): readonly Field[] {
    if (this.content !== "collection") return NONE;
    const { sender, shape } = this;
    this.#items ??=
      this.place.value?.kind === "list" && shape.sort !== "object"
        ? sender.placesOfItems(this).map((place, index) => new Field(sender, place, shape.member ?? ANY, this, index))
        : sender.namesIn(this).map((name) => this.at(name));
    return this.#items;
  }

  /** One field, or one key of a map. */
  at(name: string): Field {
    this.#children ??= new Map();
    let child = this.#children.get(name);
    if (!child) {
      const shape = this.shape.fields?.get(name) ?? this.shape.member ?? ANY;
      child = new Field(this.sender, this.sender.placeOf(this, name), shape, this, name);
      this.#children.set(name, child);
    }
    return child;
  }

  /** Such as `spec.template`. */
  get(path: string): Field {
    return path.includes(".") ? path.split(".").reduce<Field>((it, name) => it.at(name), this) : this.at(path);
  }

  /** Like `get`, where `*` is each member. */
  select(pattern: string): Field[] {
    if (!pattern.includes("*")) return [this.get(pattern)];
    return pattern
      .split(".")
      .reduce<Field[]>((fields, name) => fields.flatMap((it) => (name === "*" ? it.members : it.at(name))), [this]);
  }

  /** The same field, as it is if its dynamic block has any instances. */
  get ifPresent(): Field {
    if (this.content !== "unknown" || !this.place.map) return this;
    return new Field(this.sender, this.place, this.shape, this.parent, this.step, true);
  }

  /** The nearest field of this type, from this one upwards. */
  within(type: string): Field | undefined {
    return this.shape.name === type ? this : this.parent?.within(type);
  }

  get top(): Field {
    return this.parent?.top ?? this;
  }

  /** The type of the whole object, such as `Deployment`. */
  get kind(): string {
    const { name = "" } = this.top.shape;
    return name.slice(name.lastIndexOf(".") + 1);
  }

  /** Such as `Probe.periodSeconds`. A member of a list or map has the key of what holds it. */
  get key(): string {
    const { parent } = this;
    return parent?.shape.sort === "object" ? `${parent.shape.name}.${this.step}` : (parent?.key ?? "");
  }

  isSince(release: string): boolean {
    return isAtLeast(this.sender.release, release);
  }

  /** Its name as the object's form spells it, in Markdown. */
  toString(): string {
    return code(String(this.place.path.findLast((step) => typeof step === "string") ?? ""));
  }
}
