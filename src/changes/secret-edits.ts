import type { KubeObject } from "../objects/object.ts";
import { compareValues } from "../value/compare.ts";
import { betweenHoles } from "../value/unknown.ts";
import { isNull, type Unknown, type Value } from "../value/value.ts";

/** Its data can change only by replacing it. One that may be immutable counts. */
export function isImmutable({ body }: KubeObject): boolean {
  const immutable = body.field("immutable");
  return !immutable.isAbsent && immutable.boolean !== false;
}

export interface DataEdits {
  /** Keys that are certainly added or changed. */
  readonly written: readonly string[];
  readonly removed: readonly string[];
  /** Why some other edit may or may not change a value. */
  readonly doubt: Unknown | undefined;
}

/** What a change does to a map of a Secret's values. */
export function dataEdits(before: Value | undefined, after: Value | undefined): DataEdits {
  const keys = new Set([after, before].flatMap((it) => (it?.kind === "map" ? [...it.fields.keys()] : [])));
  const edited = [...keys].filter((key) => certainlyDiffers(valueAt(before, key), valueAt(after, key), before, after));
  const isUnclear = edited.length === 0 && compareValues(before, after) === "unknown";
  return {
    written: edited.filter((key) => valueAt(after, key)),
    removed: edited.filter((key) => !valueAt(after, key)),
    doubt: isUnclear ? (changedUnknown(after, before) ?? changedUnknown(before, after)) : undefined,
  };
}

function valueAt(holder: Value | undefined, key: string): Value | undefined {
  const value = holder?.kind === "map" ? holder.fields.get(key)?.value : undefined;
  return isNull(value) ? undefined : value;
}

function isOpen(holder: Value | undefined): boolean {
  return holder?.kind === "unknown" || (holder?.kind === "map" && holder.rest !== undefined);
}

function certainlyDiffers(a: Value | undefined, b: Value | undefined, ...holders: (Value | undefined)[]): boolean {
  if (!a || !b) return a !== b && !isOpen(holders[a ? 1 : 0]);
  if ("encodes" in a && "encodes" in b) {
    const { written, removed } = dataEdits(a.encodes, b.encodes);
    if (written.length + removed.length > 0) return true;
  }
  if (a.kind !== "unknown" || b.kind !== "unknown") return compareValues(a, b) === "different";
  // The same unknowns with other text around them.
  const [was, is] = [a, b].map(({ text }) => text.match(/\uE000\w+\uE001/g)?.join());
  return was === is && betweenHoles(a.text).join() !== betweenHoles(b.text).join();
}

function changedUnknown(value: Value | undefined, other: Value | undefined): Unknown | undefined {
  if (value?.kind !== "map") return value?.kind === "unknown" ? value : undefined;
  const changed = [...value.fields].filter(([key, it]) => compareValues(it.value, valueAt(other, key)) !== "same");
  return changed.map(([, it]) => it.value).find((it) => it.kind === "unknown") ?? value.rest;
}
