import { isDeepStrictEqual } from "node:util";
import { parse } from "@cdktf/hcl2json";
import { ParseError } from "../src/source/file.ts";
import type { Body, Expression } from "../src/syntax/hcl/ast.ts";
import { parseHcl } from "../src/syntax/hcl/parse.ts";
import { constantOf } from "../src/syntax/hcl/query.ts";

type Json = Record<string, unknown>;

/** hcl2json fails after parsing on what JSON cannot hold, such as a block and an argument of one name. */
const NOT_A_SYNTAX_ERROR = /^(?!.*parse config)/s;

/** How kubesnag's parser differs from HashiCorp's on a text: in its verdict, structure, literals or expression text. */
export async function disagreement(text: string): Promise<string | undefined> {
  const theirs = await parse("main.tf", text).catch((error: unknown) => new Error(String(error)));
  let body: Body;
  try {
    ({ body } = parseHcl(text));
  } catch (error) {
    if (!(error instanceof ParseError)) throw error;
    return theirs instanceof Error ? undefined : `refused: ${error.message}`;
  }
  if (theirs instanceof Error)
    return NOT_A_SYNTAX_ERROR.test(theirs.message) ? undefined : `accepted: ${theirs.message}`;
  return compareBody(body, theirs, text);
}

function compareBody({ items }: Body, json: Json, text: string): string | undefined {
  const names = [...new Set(items.map(({ name }) => name))].sort();
  if (!isDeepStrictEqual(names, Object.keys(json).sort())) return `other names than ${names.join()}`;
  const seen = new Map<string, number>();
  for (const item of items) {
    if (item.kind === "attribute") {
      if (!agrees(item.value, json[item.name], text)) return `another value of ${item.name} at ${item.start}`;
      continue;
    }
    const path = [item.name, ...item.labels.map(({ value }) => value)];
    const index = seen.get(path.join("\n")) ?? 0;
    seen.set(path.join("\n"), index + 1);
    const block = [...path, index].reduce<Json | undefined>((outer, step) => outer?.[step] as Json | undefined, json);
    const difference = block ? compareBody(item.body, block, text) : `no block ${path.join(".")}`;
    if (difference) return difference;
  }
  return undefined;
}

/** Templates with interpolation, signs and computed keys are rewritten by hcl2json, and only their type is compared. */
function agrees(expression: Expression, json: unknown, text: string): boolean {
  const constant = constantOf(expression);
  if (typeof constant === "string" && /[$%]\{/.test(constant)) return typeof json === "string";
  if (constant !== undefined) return constant === json;
  if (expression.kind === "template" || expression.kind === "unary") return json !== undefined;
  if (expression.kind === "tuple") {
    return (
      Array.isArray(json) &&
      json.length === expression.items.length &&
      expression.items.every((it, index) => agrees(it, json[index], text))
    );
  }
  if (expression.kind !== "object") return json === `\${${text.slice(expression.start, expression.end)}}`;
  const fields = new Map(expression.items.map(({ key, value }) => [constantOf(key), value]));
  return [...fields].every(
    ([key, value]) => typeof key !== "string" || /[$%]\{/.test(key) || agrees(value, (json as Json)[key], text),
  );
}
