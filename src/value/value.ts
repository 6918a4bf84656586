import type { Range, Span } from "../source/file.ts";
import type { Input } from "./input.ts";

export type Primitive = string | number | boolean | null;

interface Provenance {
  /** The text that gave the value: its literal, or the expression that computed it. */
  readonly at: Span;
  /** The variable on whose default the value rests. A default is a guess, since a run can override it. */
  readonly assumed?: string | undefined;
  /** The input that can make it another value. In a collection it holds for all members, which may have their own. */
  readonly variesWith?: Input | undefined;
}

/** What scalars and unknowns share, as either may be a string that Terraform goes on to cut up or decode. */
interface Computed extends Provenance {
  /** Where each stretch of the string was written. */
  readonly pieces?: readonly Piece[] | undefined;
  /** The function call at `at` that returned the value. */
  readonly call?: { readonly name: string; readonly args: readonly Span[] };
  /** It is this open variable of the root, or the workspace, passed on unchanged. */
  readonly selector?: string;
  /** What `yamlencode` or `jsonencode` was given, so that decoding gives it back with its origins. */
  readonly encodes?: Value;
}

export interface Piece {
  readonly offset: number;
  readonly length: number;
  readonly span: Span;
  /** The span holds the stretch letter for letter. */
  readonly verbatim: boolean;
  readonly assumed?: string | undefined;
  /** Present when it was cut out of a text at YAML's `---`. */
  readonly split?: Split;
}

/** One part of what `split` was given. */
export interface Split extends Range {
  readonly call: Span;
  readonly separator: string;
  readonly whole: { readonly text: string; readonly pieces: readonly Piece[] };
}

/** Why YAML with document markers does not decode to what its author meant. */
export interface YamlFault {
  /** Several documents where one is wanted, a part with no document, or a cut through a document or a comment. */
  readonly kind: "several" | "empty" | "cut";
  /** The decoder for `several`, and else the `split`. */
  readonly call: Span;
  readonly dashes: Span;
  /** The dashes are a marker with nothing on one side of it, and all would be well without them. */
  readonly isSpare: boolean;
}

export interface Scalar extends Computed {
  readonly kind: "scalar";
  readonly value: Primitive;
  /** The YAML text that it was decoded from, which a template may have filled in. */
  readonly decodedFrom?: string;
}

export interface Unknown extends Computed {
  readonly kind: "unknown";
  /** A hole that stands for the value, or known text with holes in it. Equal texts are the same unknown. */
  readonly text: string;
  /** What it comes down to, as a clause: "var.name has no value". */
  readonly reason: string;
  /** Terraform would stop with an error here, which `try()` can catch. */
  readonly failed?: boolean;
  /** It passes on to whatever is computed from the value. */
  readonly fault?: YamlFault | undefined;
}

interface Collection extends Provenance {
  /** It is a list, set or map, and no longer a tuple or object. `maybe`: that rests on a type that is not known. */
  readonly converted?: boolean | "maybe";
}

export interface List extends Collection {
  readonly kind: "list";
  readonly items: readonly Value[];
  readonly isSet?: boolean;
}

export interface MapValue extends Collection {
  readonly kind: "map";
  readonly fields: ReadonlyMap<string, Field>;
  /** Present when there may be more fields. */
  readonly rest?: Unknown | undefined;
  /** On the content of a dynamic block: the unknown collection that decides how often it occurs, if at all. */
  readonly repeatedBy?: Unknown;
  /** Present when the map is written out at `at`. */
  readonly style?: Style | undefined;
}

export type Style = "hcl-body" | "hcl-object" | "yaml-block" | "yaml-flow";

export interface Field {
  readonly value: Value;
  /** Each place that writes the field. Only blocks have several, and a computed field has none. */
  readonly entries: readonly Entry[];
}

export interface Entry {
  readonly form: "attribute" | "block" | "dynamic";
  /** Of the enclosing map. Absent where the text cannot be edited. */
  readonly style: Style | undefined;
  readonly span: Span;
  readonly key: Span;
  readonly value: Span;
}

export type Value = Scalar | Unknown | List | MapValue;

export function scalar(value: Primitive, at: Span): Scalar {
  return { kind: "scalar", value, at };
}

export function list(items: readonly Value[], at: Span): List {
  return { kind: "list", items, at };
}

export function map(values: Iterable<readonly [string, Value]>, at: Span): MapValue {
  return { kind: "map", fields: new Map(Array.from(values, ([key, value]) => [key, { value, entries: [] }])), at };
}

export function assume<T extends Value>(value: T, variable: string | undefined): T {
  return variable === undefined || value.assumed !== undefined ? value : { ...value, assumed: variable };
}

export function isNull(value: Value | undefined): boolean {
  return value?.kind === "scalar" && value.value === null;
}

export function childrenOf(value: Value): readonly Value[] {
  if (value.kind === "list") return value.items;
  return value.kind === "map" ? Array.from(value.fields.values(), (field) => field.value) : [];
}

/** The scalars and unknowns in a value. */
export function leavesOf(value: Value): Value[] {
  const all = new Set([value]);
  for (const part of all) for (const child of childrenOf(part)) all.add(child);
  return [...all].filter(({ kind }) => kind === "scalar" || kind === "unknown");
}

// The three conversions that Terraform makes by itself.

export function asString(value: Value | undefined): string | undefined {
  return value?.kind === "scalar" && value.value !== null ? String(value.value) : undefined;
}

export function asNumber(value: Value | undefined): number | undefined {
  const text = asString(value);
  return text !== undefined && /^[+-]?(\d+(\.\d*)?|\.\d+)(e[+-]?\d+)?$/i.test(text) ? Number(text) : undefined;
}

export function asBoolean(value: Value | undefined): boolean | undefined {
  const text = asString(value);
  return text === "true" || text === "false" ? text === "true" : undefined;
}

/** Terraform's order for keys and sets of strings. */
export function compareText(a: string, b: string): number {
  return a < b ? -1 : Number(a > b);
}

export function sortedFields(value: MapValue): [string, Field][] {
  return [...value.fields].sort(([a], [b]) => compareText(a, b));
}
