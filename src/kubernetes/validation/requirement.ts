import { code, listed } from "../../text/markdown.ts";
import type { Field } from "../field.ts";
import { isBeyondTables } from "../release.ts";

/** One reason for which the API server refuses an object. */
export interface Refusal {
  readonly field: Field;
  /** These are part of fingerprints. */
  readonly problem: "missing" | "value" | "key" | "conflict" | "duplicate" | "not-found";
  /** Follows "Kubernetes", as in "needs a number from 1 to 100". */
  readonly demand: string;
  /** The fields on which the verdict rests too. */
  readonly others?: readonly Field[];
  /** The one value that can have been meant. */
  readonly meant?: string | undefined;
  /** A cluster can be set up to take it. */
  readonly isByDefault?: boolean;
  /** The server lets an update through with it. */
  readonly isOnCreate?: boolean;
}

export type Requirement = (field: Field) => readonly Refusal[];

/** By API type, then by a path inside it, in which `*` is each member. The path `.` is the object of that type itself. */
export type Requirements = Readonly<Record<string, Readonly<Record<string, Requirement | readonly Requirement[]>>>>;

export function wrong(field: Field, needs: string, ...others: readonly Field[]): Refusal[] {
  return [{ field, problem: "value", demand: `needs ${needs}`, others }];
}

/** `when` continues "requires it". */
export function missing(field: Field, when = "", ...others: readonly Field[]): Refusal[] {
  return field.isUnset ? [{ field, problem: "missing", demand: `requires it ${when}`.trim(), others }] : [];
}

/** `where` continues "does not allow it". */
export function forbidden(field: Field, where: string, ...others: readonly Field[]): Refusal[] {
  return field.isSet ? [{ field, problem: "conflict", demand: `does not allow it ${where}`, others }] : [];
}

export const required: Requirement = (field) => missing(field);

export function when(applies: (field: Field) => boolean, ...requirements: readonly Requirement[]): Requirement {
  return (field) => (applies(field) ? requirements.flatMap((it) => it(field)) : []);
}

/** For a number that the server reads as unset when it is 0. */
export function unlessZero(requirement: Requirement): Requirement {
  return when(({ number }) => number !== 0, requirement);
}

export function between(least: number, most: number): Requirement {
  return (field) => {
    const { number = least } = field;
    return number < least || number > most ? wrong(field, `a number from ${least} to ${most}`) : [];
  };
}

export function atLeast(least: number): Requirement {
  return (field) => ((field.number ?? least) < least ? wrong(field, `${least} or more`) : []);
}

export const notNegative: Requirement = atLeast(0);

export function alternatives(items: readonly string[]): string {
  return listed(items).replace(/ and (?!.* and )/, " or ");
}

/** The text that the server judges: an empty field is as good as none, but an empty item of a list is not. */
export function judgedText(field: Field): string | undefined {
  return field.text === "" && typeof field.step === "string" ? undefined : field.text;
}

export function oneOf(...values: readonly string[]): Requirement {
  return (field) => {
    const text = judgedText(field);
    if (text === undefined || values.includes(text)) return [];
    const meant = values.find((it) => it.toLowerCase() === text.toLowerCase());
    // A newer release may know more values.
    if (!meant && isBeyondTables(field.sender.release)) return [];
    return [{ field, problem: "value", demand: `needs ${alternatives(values.map(code))}`, meant }];
  };
}

/** For a field in which the server tells an empty string from no value, and so fills in no default. */
export const notBlank: Requirement = (field) =>
  field.text === "" ? missing(field, "to have a value, or to be left out") : [];

export function atMostOne(...names: readonly string[]): Requirement {
  return (holder) => {
    const [first, second] = holder.members.filter((it) => names.includes(String(it.step)) && it.isSet);
    return first && second ? forbidden(second, `together with ${first}`, first) : [];
  };
}

export function atLeastOne(...names: readonly string[]): Requirement {
  return (holder) => {
    if (!names.every((name) => holder.at(name).isUnset)) return [];
    const choices = alternatives(names.map((name) => String(holder.at(name))));
    return [{ field: holder, problem: "missing", demand: `needs ${choices} in it` }];
  };
}

export function exactlyOne(...names: readonly string[]): Requirement[] {
  return [atMostOne(...names), atLeastOne(...names)];
}

/** Each field whose identity an earlier one has too. `what` follows "needs". */
export function duplicates(
  fields: readonly Field[],
  what: string,
  identityOf: (field: Field) => string | undefined = ({ text }) => text || undefined,
): Refusal[] {
  const seen = new Map<string | undefined, Field>();
  return fields.flatMap((field): Refusal[] => {
    const identity = identityOf(field);
    const first = seen.get(identity);
    if (identity !== undefined && !first) seen.set(identity, field);
    return first ? [{ field, problem: "duplicate", demand: `needs ${what}`, others: [first] }] : [];
  });
}

/** One text for several parts, unless one of them is not known. */
export function identity(...parts: readonly (string | undefined)[]): string | undefined {
  return parts.includes(undefined) ? undefined : JSON.stringify(parts);
}

/** Of a list: no two items have the same value in this field or, without a name, are the same. */
export function unique(name?: string): Requirement {
  return (list) => duplicates(list.select(name ? `*.${name}` : "*"), `each to be different in ${list}`);
}

export function atMostItems(most: number): Requirement {
  return (list) =>
    list.members.filter((it) => it.isPresent).length > most ? wrong(list, `at most ${most} items`) : [];
}

/** The item of a list that has this name. `null` if there is certainly none. */
export function itemNamed(lists: readonly Field[], name: string): Field | null | undefined {
  const items = lists.flatMap((list) => list.members);
  const found = items.find((it) => it.at("name").text === name);
  const isCertain = lists.every((it) => it.isComplete) && items.every((it) => it.at("name").text !== undefined);
  return found ?? (isCertain ? null : undefined);
}

/** Of a name that must be that of an item in one of the lists. */
export function notFound(name: Field, lists: readonly Field[], what: string): Refusal[] {
  if (!name.text || itemNamed(lists, name.text) !== null) return [];
  const others = lists.flatMap((list) => list.select("*.name"));
  return [{ field: name, problem: "not-found", demand: `needs ${what} of that name`, others }];
}

/** Of a list whose items go by these fields or, without any, by their values. */
export function repeatedKeys(list: Field, keys: readonly string[]): Refusal[] {
  const partOf = (item: Field | undefined, key: string): string | undefined =>
    item?.at(key).or(key === "protocol" ? "TCP" : "");
  if (!keys[0]) return [...unique()(list)];
  return duplicates(list.select(`*.${keys[0]}`), `each to be different in ${list}`, ({ parent }) =>
    identity(...keys.map((key) => partOf(parent, key))),
  );
}
