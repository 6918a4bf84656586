import { editedTexts, LineClaims } from "../edit/apply.ts";
import { editedTree } from "../source/edited-tree.ts";
import type { SourceFile } from "../source/file.ts";
import { Snapshot } from "../source/snapshot.ts";
import { analyse } from "./analyse.ts";
import type { ReviewRequest } from "./request.ts";
import type { DetailedFinding, ReviewResult } from "./result.ts";
import type { ReviewOptions } from "./review.ts";

export interface Fixed {
  /** The new text of each file that changed. */
  readonly files: ReadonlyMap<string, string>;
  readonly fixed: readonly DetailedFinding[];
  /** The review of the fixed tree. */
  readonly result: ReviewResult;
}

/** Applies fixes in memory and reviews again until none is left. Fixes that share lines take a round each. */
export async function fixAll(request: ReviewRequest, options?: ReviewOptions): Promise<Fixed> {
  const original = await Snapshot.open(request.head, "head");
  const files = new Map<string, string>();
  const fixed: DetailedFinding[] = [];
  // Each fix removes its finding and adds none, so the rounds come to an end.
  for (;;) {
    const result = await analyse({ ...request, head: editedTree(request.head, files) }, options);
    const lines = new LineClaims();
    const taken = result.findings.filter(({ fix }) => fix && lines.claim(fix.edits));
    if (taken.length === 0) return { files, fixed, result };
    const edits = taken.flatMap(({ fix }) => fix?.edits ?? []);
    await original.load(edits.map(({ file }) => file));
    const textOf = (path: string): string => files.get(path) ?? (original.get(path) as SourceFile).text;
    for (const [path, text] of editedTexts(edits, textOf)) files.set(path, text);
    fixed.push(...taken);
  }
}
