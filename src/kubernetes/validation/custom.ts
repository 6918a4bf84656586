import { re2 } from "../../libraries.cjs";
import { code } from "../../text/markdown.ts";
import type { Cursor } from "../../value/cursor.ts";
import type { Field } from "../field.ts";
import type { Refusal } from "./requirement.ts";
import { alternatives, repeatedKeys, wrong } from "./requirement.ts";

const LISTED_VALUES = 12;

/** What a custom resource's CRD refuses in it, beyond its fields' names and sorts. */
export function schemaRefusals(field: Field): Refusal[] {
  const { schema } = field.shape;
  if (!schema || !field.isPresent) return [];
  if (field.content !== "collection")
    return [...enumerated(field, schema), ...bounded(field, schema), ...patterned(field, schema)].slice(0, 1);
  return [
    ...lacking(field, schema),
    ...sized(field, schema),
    ...repeated(field, schema),
    ...field.members.flatMap(schemaRefusals),
  ];
}

function lacking(holder: Field, schema: Cursor): Refusal[] {
  return schema
    .select("required.*")
    .flatMap(({ string: name }) => (name ? holder.at(name) : []))
    .filter(
      (it) => it.isAbsent && it.shape.schema?.field("default").isAbsent && it.shape.schema.field("nullable").isAbsent,
    )
    .map((field) => ({ field, problem: "missing", demand: "requires it" }));
}

function enumerated(field: Field, schema: Cursor): Refusal[] {
  const { text } = field;
  const members = schema.field("enum").items();
  const values = members.flatMap((it) => it.string ?? []);
  if (text === undefined || values.length === 0 || members.some((it) => it.unknown)) return [];
  if (values.some((it) => it === text || Number(it) === field.number)) return [];
  const [meant, another] = values.filter((it) => it.toLowerCase() === text.toLowerCase());
  const choices =
    values.length > LISTED_VALUES
      ? meant
        ? code(meant)
        : "one of the values that it lists"
      : alternatives(values.map(code));
  return [{ field, problem: "value", demand: `needs ${choices}`, meant: another ? undefined : meant }];
}

function bounded(field: Field, schema: Cursor): Refusal[] {
  const { number, text } = field;
  if (number === undefined)
    return text === undefined ? [] : counted(field, [...text].length, schema, "Length", "characters");
  const [least = -Infinity, most = Infinity] = [schema.field("minimum").number, schema.field("maximum").number];
  const [isAbove, isBelow] = [schema.field("exclusiveMinimum").boolean, schema.field("exclusiveMaximum").boolean];
  if (isAbove ? number <= least : number < least)
    return wrong(field, isAbove ? `more than ${least}` : `${least} or more`);
  if (isBelow ? number >= most : number > most) return wrong(field, isBelow ? `less than ${most}` : `${most} or less`);
  const step = schema.field("multipleOf").number;
  return step && Number.isInteger(step) && number % step !== 0 ? wrong(field, `a multiple of ${step}`) : [];
}

function counted(field: Field, count: number, schema: Cursor, suffix: string, what: string): Refusal[] {
  const [least = 0, most = Infinity] = [schema.field(`min${suffix}`).number, schema.field(`max${suffix}`).number];
  if (count < least) return wrong(field, `at least ${least} ${what}`);
  return count > most ? wrong(field, `at most ${most} ${what}`) : [];
}

function sized(field: Field, schema: Cursor): Refusal[] {
  const { sort } = field.shape;
  if (!field.isComplete || sort === "object") return [];
  return counted(field, field.members.length, schema, sort === "list" ? "Items" : "Properties", "entries");
}

function repeated(list: Field, schema: Cursor): Refusal[] {
  const keys = schema.select("x-kubernetes-list-map-keys.*").flatMap((it) => it.string ?? []);
  return /^(map|set)$/.test(schema.field("x-kubernetes-list-type").string ?? "") ? repeatedKeys(list, keys) : [];
}

function patterned(field: Field, schema: Cursor): Refusal[] {
  const pattern = schema.field("pattern").string;
  if (!pattern || field.text === undefined || field.number !== undefined) return [];
  try {
    return re2().RE2JS.compile(pattern).matcher(field.text).find() ? [] : wrong(field, `a match for ${code(pattern)}`);
  } catch {
    // The server would refuse such a CRD, so it is not the one in the cluster.
    return [];
  }
}
