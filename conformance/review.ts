import { analyse } from "../src/review/analyse.ts";
import { fixAll } from "../src/review/fix-all.ts";
import type { ReviewRequest } from "../src/review/request.ts";
import type { ReviewResult } from "../src/review/result.ts";
import { memoryTree } from "../src/source/memory-tree.ts";
import { type Case, mapTexts, type Texts } from "./cases.ts";

function requestFor({ base, settings }: Case, head: Texts): ReviewRequest {
  return { base: memoryTree(base), head: memoryTree(head), settings };
}

export function review(it: Case, head: Texts = it.head): Promise<ReviewResult> {
  return analyse(requestFor(it, head));
}

/** The head with every fix applied, or with the other fix that the fixture names. */
export async function fixInMemory(it: Case): Promise<Texts> {
  const kind = it.fixture.finds?.find(({ otherFix }) => otherFix)?.otherFix;
  if (kind === undefined) return { ...it.head, ...Object.fromEntries((await fixAll(requestFor(it, it.head))).files) };

  const { findings } = await review(it);
  const fix = findings.flatMap(({ otherFixes }) => otherFixes).find((other) => other.kind === kind);
  if (!fix) throw new Error(`no finding has another fix of the kind ${kind}`);
  return mapTexts(it.head, (source, path) => {
    const lines = source.split("\n");
    for (const { file, line, endLine, text } of fix.edits.toReversed()) {
      if (file === path) lines.splice(line - 1, endLine - line + 1, ...(text === "" ? [] : [text.replace(/\n$/, "")]));
    }
    return lines.join("\n");
  });
}
