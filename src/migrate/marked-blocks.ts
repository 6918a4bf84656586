import { lineEnd } from "../source/file.ts";
import type { Block, HclFile } from "../syntax/hcl/ast.ts";

/** On the first line of each block that `migrate` writes. Users store it, so it never changes. */
export const MARK = "# kubesnag migrate";

const HEADING = `# These blocks hand objects over to the new resource types. Once they are applied in every environment,
# delete them with: kubesnag migrate --cleanup`;

/** A file's text with blocks added at its end. */
export function withBlocks(text: string | undefined, blocks: readonly string[]): string {
  const added = blocks.map((it) => `\n\n${it.replace("{", `{ ${MARK}`)}`).join("");
  if (text === undefined) return `${HEADING}${added}\n`;
  const end = /(\r?\n)?$/.exec(text)?.index ?? text.length;
  return text.slice(0, end) + (text.includes("\r\n") ? added.replaceAll("\n", "\r\n") : added) + text.slice(end);
}

export function markedBlocks(text: string, { body }: HclFile): Block[] {
  return body.items.filter(
    (it): it is Block =>
      it.kind === "block" &&
      /^(import|removed)$/.test(it.name) &&
      text.slice(it.start, lineEnd(text, it.start)).trimEnd().endsWith(MARK),
  );
}

/** The text as it was before `withBlocks`, with whatever else has been added since. Undefined if that is no file. */
export function withoutBlocks(text: string, blocks: readonly Block[]): string | undefined {
  const rest = blocks.reduceRight(
    (it, { start, end }) => it.slice(0, start).replace(/(\r?\n){1,2}$/, "") + it.slice(end),
    text,
  );
  const heading = new RegExp(`${HEADING.replace("\n", "\\r?\\n")}(\\r?\\n)*`);
  const own = rest.replace(heading, "");
  return own !== rest && own.trim() === "" ? undefined : own;
}
