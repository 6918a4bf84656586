import { rowIn } from "../lazy-table.ts";
import { compareValues } from "../value/compare.ts";
import { textsDiffer } from "../value/texts-differ.ts";
import type { Field } from "./field.ts";
import { compareQuantities } from "./quantity.ts";
import { KEEPS_ZERO, SERVER_DEFAULTS } from "./server-defaults.ts";

/** A field that the server finds changed, once it has filled in its defaults. */
export interface Edit {
  readonly base: Field;
  readonly head: Field;
  /** An unknown hides whether it has. */
  readonly isOpen?: boolean;
}

/** The innermost edits between two versions of a field. */
export function editsBetween(base: Field, head: Field): Edit[] {
  const [before, after] = [base.place.value, head.place.value];
  if (head.shape.sort === "any" || (compareValues(before, after) === "same" && (before ?? after) !== undefined))
    return [];
  if (base.isAbsent && head.isAbsent) return [];
  if (base.content === "unknown" || head.content === "unknown") return [{ base, head, isOpen: true }];
  if (head.shape.sort === "list") return listEdits(base, head);
  if (base.content !== "collection" && head.content !== "collection") return scalarEdits(base, head);
  const names = new Set([...head.members, ...base.members].map(({ step }) => String(step)));
  return [...names].flatMap((name) => editsBetween(base.at(name), head.at(name)));
}

function listEdits(base: Field, head: Field): Edit[] {
  if (base.members.length !== head.members.length) return [{ base, head }];
  return head.members.flatMap((item, index) => editsBetween(base.members[index] as Field, item));
}

function scalarEdits(base: Field, head: Field): Edit[] {
  const isKey = head.parent?.shape.sort === "map";
  if (isKey && base.isPresent !== head.isPresent) return [{ base, head }];
  const [before, after] = [stored(base), stored(head)];
  if (before === undefined || after === undefined) {
    const [was, is] = [base, head].map((it) => it.place.unknown?.text ?? stored(it));
    const isHole = base.place.unknown ?? head.place.unknown;
    return [{ base, head, isOpen: !(isHole && was !== undefined && is !== undefined && textsDiffer(was, is)) }];
  }
  const isSame = before === after || (head.shape.sort === "quantity" && compareQuantities(before, after) === 0);
  return isSame ? [] : [{ base, head }];
}

function stored(field: Field): string | undefined {
  const { key, text, shape } = field;
  const isZero = shape.sort !== "string" && (text === "false" || text === "0") && !KEEPS_ZERO.test(key);
  if (!field.isUnset && !isZero) return text;
  const fallback = rowIn(SERVER_DEFAULTS, key) ?? "";
  return typeof fallback === "string" ? fallback : fallback(field);
}
