import type { ReviewRequest } from "../../src/review/request.ts";
import { memoryTree } from "../../src/source/memory-tree.ts";

export type Texts = Record<string, string>;

export function sectionsOf(page: string): Texts {
  const sections = page.split(/^## /m).slice(1);
  return Object.fromEntries(sections.map((text) => [text.slice(0, text.indexOf("\n")), text]));
}

/** The fences of a page's example that name a file. A `diff` holds both sides, and any other a file that the change adds. */
export function exampleOf(page: string): { head: Texts; request: ReviewRequest } {
  const [base, head]: [Texts, Texts] = [{}, {}];
  const fences = (sectionsOf(page).Example ?? "").matchAll(/^```(\w+) (\S+)\n(.*?)^```/gms);
  for (const [, language, path = "", text = ""] of fences) {
    const without = (sign: string): string =>
      text.replace(new RegExp(`^\\${sign}.*\\n`, "gm"), "").replace(/^[ +-]/gm, "");
    if (language === "diff") base[path] = without("+");
    head[path] = language === "diff" ? without("-") : text;
  }
  return { head, request: { base: memoryTree(base), head: memoryTree(head) } };
}
