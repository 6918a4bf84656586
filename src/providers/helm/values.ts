import { cached } from "../../cached.ts";
import type { Cursor, Step } from "../../value/cursor.ts";
import type { Unknown } from "../../value/value.ts";
import type { Setting } from "./settings.ts";
import { keysOfName, SETTING_LISTS, settingsOf } from "./settings.ts";

/** One value that a release gives its chart. */
export interface ChartValue {
  readonly keys: readonly Step[];
  /** A scalar, an unknown, or a collection with nothing in it. */
  readonly place: Cursor;
  /** Absent for one from `values`. */
  readonly setting?: Setting;
}

export interface ChartValues {
  /** A later one wins. */
  readonly known: readonly ChartValue[];
  /** Why there may be other keys, or fewer. */
  readonly doubt: Unknown | undefined;
}

export const valuesOf: (release: Cursor) => ChartValues = cached((release) => {
  const lists = ["values", ...SETTING_LISTS].map((name) => release.field(name));
  const [documents, settings] = [release.field("values").items(), settingsOf(release)];
  const inDocuments = documents.flatMap((it) => (it.map ? it.fields().flatMap((field) => leavesAt(field, it)) : []));
  const inSettings = settings.flatMap((setting) =>
    setting.name.string ? { keys: keysOfName(setting.name.string), place: setting.value, setting } : [],
  );
  const doubts = [
    ...[...lists, ...documents, ...settings.map(({ name }) => name)].map((it) => it.unknown),
    ...settings.map(({ name }) => name.parent?.map?.repeatedBy),
    ...[...documents, ...inDocuments.flatMap(({ place }) => place.lineage)].map(({ map }) => map?.rest),
  ];
  return { known: [...inDocuments, ...inSettings], doubt: doubts.find(Boolean) };
});

function leavesAt(place: Cursor, document: Cursor): ChartValue[] {
  const members = place.unknown ? [] : place.select("*");
  if (members.length > 0) return members.flatMap((it) => leavesAt(it, document));
  return [{ keys: place.path.slice(document.path.length), place }];
}

/** Whether one of the two lies inside the other, or they are the same. */
export function overlap(a: readonly Step[], b: readonly Step[]): boolean {
  return a.slice(0, b.length).every((key, index) => key === b[index]);
}

/** As `set` would name it. */
export function nameOfKeys(keys: readonly Step[]): string {
  const parts = keys.map((key) => (typeof key === "number" ? `[${key}]` : `.${key.replaceAll(".", "\\.")}`));
  return parts.join("").replace(/^\./, "");
}
