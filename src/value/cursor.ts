import { type Span, textOf } from "../source/file.ts";
import type { Input } from "./input.ts";
import { outermost } from "./input.ts";
import { inputIn, unknownResult } from "./unknown.ts";
import {
  asBoolean,
  asNumber,
  asString,
  type Entry,
  type Field,
  isNull,
  type MapValue,
  scalar,
  type Unknown,
  type Value,
} from "./value.ts";

export type Step = string | number;

/**
 * A place in an object, whether or not anything is there. A place is absent, unknown, or holds a known value, and it
 * remembers the way to it, which is what a comment's position and a fix are made from.
 */
export class Cursor {
  constructor(
    /** Undefined only when there is certainly no such key. */
    readonly value: Value | undefined,
    readonly parent?: Cursor,
    readonly step?: Step,
    private readonly source?: Field,
  ) {}

  /** Nothing is set: no key, null, or a dynamic block that yields nothing. */
  get isAbsent(): boolean {
    const { value } = this;
    return value === undefined || isNull(value) || (this.isBlock && value.kind === "list" && value.items.length === 0);
  }

  /** The key is certainly there, even if it is null or its value is unknown. */
  get hasKey(): boolean {
    return this.source !== undefined;
  }

  get unknown(): Unknown | undefined {
    return this.value?.kind === "unknown" ? this.value : undefined;
  }

  get isKnown(): boolean {
    return !this.isAbsent && !this.unknown;
  }

  get isBlock(): boolean {
    return this.entries.some((entry) => entry.form !== "attribute");
  }

  get string(): string | undefined {
    return asString(this.value);
  }

  get number(): number | undefined {
    return asNumber(this.value);
  }

  get boolean(): boolean | undefined {
    return asBoolean(this.value);
  }

  /** The map here, or the only block. */
  get map(): MapValue | undefined {
    const { value } = this.body;
    return value?.kind === "map" ? value : undefined;
  }

  /** The only block, where this is a list of one block; else this. */
  get body(): Cursor {
    const { value } = this;
    return this.isBlock && value?.kind === "list" && value.items.length === 1 ? this.item(0) : this;
  }

  get entries(): readonly Entry[] {
    return this.source?.entries ?? [];
  }

  get entry(): Entry | undefined {
    return this.entries[0];
  }

  /** The text of its entry, or of the list item that it is. */
  get span(): Span | undefined {
    return this.entry?.span ?? (typeof this.step === "string" ? undefined : this.value?.at);
  }

  /** The text after its key, with `\n` line endings. */
  get written(): string | undefined {
    return this.entry && textOf(this.entry.value).replaceAll("\r\n", "\n");
  }

  /** The variable on whose default this rests. */
  get assumed(): string | undefined {
    return this.value?.assumed ?? this.parent?.assumed;
  }

  /** The input that can give this place, or a part of it, another value. */
  get variesWith(): Input | undefined {
    return outermost([this.value && inputIn(this.value), ...this.lineage.map(({ value }) => value?.variesWith)]);
  }

  /** From this place up to the top. */
  get lineage(): Cursor[] {
    return [this, ...(this.parent?.lineage ?? [])];
  }

  get path(): Step[] {
    return this.parent && this.step !== undefined ? [...this.parent.path, this.step] : [];
  }

  /** Like the path, but items go by name where they have one, so it stays the same when they move. */
  get label(): string {
    const { parent, step } = this;
    if (!parent) return "";
    if (typeof step === "string") return parent.label ? `${parent.label}.${step}` : step;
    const name = this.map?.fields.get("name")?.value;
    const id = asString(name) ?? (name?.kind === "unknown" ? name.text : step);
    return id === 0 ? parent.label : `${parent.label}[${id}]`;
  }

  /** Follows dotted names, stepping into single blocks by itself. */
  get(path: string): Cursor {
    if (!path.includes(".")) return this.field(path);
    return path.split(".").reduce<Cursor>((cursor, name) => cursor.field(name), this);
  }

  field(name: string): Cursor {
    const { body } = this;
    const { value } = body;
    if (!value || body.isAbsent || value.kind === "scalar") return new Cursor(undefined, body, name);
    const field = value.kind === "map" ? value.fields.get(name) : undefined;
    if (field) return new Cursor(field.value, body, name, field);
    const doubt = value.kind === "map" ? value.rest : value;
    return new Cursor(doubt && unknownResult("index", [doubt, scalar(name, value.at)], value.at), body, name);
  }

  item(index: number): Cursor {
    return new Cursor(this.value?.kind === "list" ? this.value.items[index] : this.unknown, this, index);
  }

  /** Empty unless this is a known list. */
  items(): Cursor[] {
    return this.value?.kind === "list" ? this.value.items.map((_, index) => this.item(index)) : [];
  }

  /** The fields that are known to be there, in the order in which they are written. */
  fields(): Cursor[] {
    return [...(this.map?.fields.keys() ?? [])].map((name) => this.field(name));
  }

  /** Like `get`, where `*` is every item or field. An unknown on the way is given in place of what it hides. */
  select(pattern: string): Cursor[] {
    return pattern.split(".").reduce<Cursor[]>(
      (cursors, name) =>
        cursors.flatMap((cursor) => {
          if (cursor.unknown) return [cursor];
          if (name !== "*") return [cursor.field(name)];
          return cursor.value?.kind === "list" ? cursor.items() : cursor.fields();
        }),
      [this],
    );
  }
}

/** For following the path of a place in another object. */
export function stepInto(place: Cursor, step: Step): Cursor {
  return typeof step === "number" ? place.item(step) : place.field(step);
}

/** A known string, or the text that stands for an unknown one. */
export function identifyingText(cursor: Cursor): string | undefined {
  return cursor.string ?? cursor.unknown?.text;
}

/** Whether the value is made from a variable that says `sensitive = true`. */
export function isSensitive({ value }: Cursor): boolean {
  return value?.variesWith?.isSensitive === true;
}
