import type { Block } from "../../scripts/generate/provider-schema.ts";
import { type Body, blocksIn } from "./values.ts";

export function resourceText(type: string, schema: Block, body: Body): string {
  return `resource "${type}" "probe" {\n${bodyText(schema, body)}}\n`;
}

function bodyText(schema: Block, body: Body): string {
  const lines = Object.entries(body).flatMap(([name, value]) => {
    const nested = schema.block_types?.[name];
    if (!nested) return `${name} = ${JSON.stringify(value)}\n`;
    return blocksIn(body, name).map((it) => `${name} {\n${bodyText(nested.block, it)}}\n`);
  });
  return lines.join("");
}
