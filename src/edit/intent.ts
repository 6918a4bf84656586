import { type Span, textOf } from "../source/file.ts";
import { isTerraformText } from "../terraform/files.ts";
import type { Cursor } from "../value/cursor.ts";
import type { Entry, Primitive } from "../value/value.ts";

/** An HCL expression, written as it is. */
export class Code {
  constructor(readonly text: string) {}
}

/** A nested block, where a plain record would be a map. */
export class NewBlock {
  constructor(readonly fields: NewFields) {}
}

export type NewFields = { readonly [name: string]: NewValue };
export type NewValue = Primitive | Code | NewBlock | readonly NewValue[] | NewFields;

/** Where a new field goes. By default that is after the arguments with which its block or map begins. */
export type Placement =
  | { readonly after: Entry | "top" | undefined }
  | { readonly before: Entry | undefined }
  | { readonly insteadOf: Entry };

/** What a fix wants. Indentation, quotes, commas and line endings are the renderer's business. */
export type Intent =
  | {
      readonly action: "set";
      readonly place: Cursor;
      readonly value: NewValue;
      readonly placement?: Placement | undefined;
    }
  /** Gives the literal that is the place's value another value, wherever it is written. */
  | { readonly action: "set-literal"; readonly place: Cursor; readonly value: string | number | boolean }
  | { readonly action: "remove"; readonly place: Cursor }
  | { readonly action: "rename"; readonly place: Cursor; readonly name: string }
  /** For what is no field. `place` is all that may change in the object; without one, no value may. */
  | { readonly action: "rewrite"; readonly place: Cursor | undefined; readonly span: Span; readonly text: string };

/** Why a fix is not offered. It stands where an intent could not be formed. */
export class Obstacle {
  /** `reason` follows "because", in Markdown. */
  constructor(readonly reason: string) {}
}

export const UNSUITED_TEXT: Obstacle = new Obstacle("the way this is written cannot take the edit");

/** Creates the blocks or maps on the way, if they are missing. */
export function set(place: Cursor, value: NewValue, placement?: Placement): Intent {
  return { action: "set", place, value, placement };
}

export function setLiteral(place: Cursor, value: string | number | boolean): Intent | Obstacle {
  return isLiteral(place)
    ? { action: "set-literal", place, value }
    : new Obstacle("the value is computed, and not written out");
}

/** Whether the value is written out somewhere, as opposed to computed or interpolated. */
export function isLiteral({ value }: Cursor): boolean {
  if (value?.kind !== "scalar" || value.call) return false;
  const text = textOf(value.at);
  const isConstant = !isTerraformText(value.at.file.path) || /^["'\d-]|^(true|false|null)$/.test(text);
  return !/[$%]\{/.test(text) && (text === String(value.value) || (isConstant && /^(".*"|'.*'|[^\s(]*)$/.test(text)));
}

export function remove(place: Cursor): Intent {
  return { action: "remove", place };
}

export function rename(place: Cursor, name: string): Intent {
  return { action: "rename", place, name };
}

export function rewrite(span: Span, text: string, place?: Cursor): Intent {
  return { action: "rewrite", place, span, text };
}

/** Replaces a stretch of a file. Its text has `\n` line endings, whatever the file has. */
export interface Splice {
  readonly span: Span;
  readonly text: string;
}
