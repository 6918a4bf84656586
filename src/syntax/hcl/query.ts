import type { Attribute, Block, Body, Expression } from "./ast.ts";

export function attributeOf(body: Body, name: string): Attribute | undefined {
  return body.items.find((item): item is Attribute => item.kind === "attribute" && item.name === name);
}

export function blocksOf(body: Body, name: string): Block[] {
  return body.items.filter((item): item is Block => item.kind === "block" && item.name === name);
}

/** The value of an expression that needs no evaluation. */
export function constantOf(expression: Expression | undefined): string | number | boolean | null | undefined {
  if (expression?.kind === "literal") return expression.value;
  if (expression?.kind !== "template") return undefined;
  const texts = expression.parts.map((part) => (part.kind === "text" ? part.value : undefined));
  return texts.includes(undefined) ? undefined : texts.join("");
}

export function constantStringOf(body: Body, name: string): string | undefined {
  const value = constantOf(attributeOf(body, name)?.value);
  return typeof value === "string" ? value : undefined;
}

/** `a.b[0]` as its steps: names as strings, and indexes as expressions. */
export function stepsOf(expression: Expression): (string | Expression)[] | undefined {
  if (expression.kind === "variable") return [expression.name];
  if (expression.kind !== "member" && expression.kind !== "index") return undefined;
  const steps = stepsOf(expression.target);
  return steps && [...steps, expression.kind === "member" ? expression.name : expression.key];
}
