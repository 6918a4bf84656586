import { applyEdits } from "../edit/apply.ts";
import { Obstacle, rewrite } from "../edit/intent.ts";
import { renderIntents } from "../edit/render.ts";
import { append } from "../group-by.ts";
import { removedBlock } from "../hand-over/blocks.ts";
import { SourceFile } from "../source/file.ts";
import type { Snapshot } from "../source/snapshot.ts";
import { ParseCache } from "../terraform/parse-cache.ts";
import { code } from "../text/markdown.ts";
import type { Candidate } from "./candidate.ts";
import type { Catalogue } from "./catalogue.ts";
import { leaveTied } from "./decide.ts";
import { withBlocks } from "./marked-blocks.ts";
import { withNewTypes } from "./references.ts";

/** The new text of each file, for the candidates that are not left. One that turns out not to fit is left. */
export async function assemble(catalogue: Catalogue, snapshot: Snapshot): Promise<Map<string, string>> {
  for (;;) {
    leaveTied(catalogue.all);
    const chosen = catalogue.all.filter(({ hindrance }) => !hindrance);
    const texts = await textsFor(chosen, catalogue, snapshot);
    if (chosen.every(({ hindrance }) => !hindrance)) return texts;
  }
}

export function filesOfCandidate({ splices, removals, uses }: Candidate): string[] {
  const importing = [...uses.values()].filter(({ imports }) => Array.isArray(imports) && imports.length > 0);
  return [
    ...Array.from(splices.values(), ({ span }) => span.file.path),
    ...removals.keys(),
    ...importing.map(({ file }) => file),
  ];
}

async function textsFor(
  chosen: readonly Candidate[],
  catalogue: Catalogue,
  snapshot: Snapshot,
): Promise<Map<string, string>> {
  const byFile = new Map<string, Candidate[]>();
  for (const candidate of chosen)
    for (const path of new Set(filesOfCandidate(candidate))) append(byFile, path, candidate);
  await snapshot.load([...byFile.keys()]);
  const texts = new Map<string, string>();
  for (const [path, candidates] of byFile) {
    const file = snapshot.get(path);
    const isOwn = file === undefined || (file instanceof SourceFile && file.path === path && file.isLossless);
    const text = isOwn && file ? renamed(file, candidates) : undefined;
    if (!isOwn || text instanceof Obstacle) {
      const cause = isOwn ? "is written in a way that cannot take the edit" : "is a link, or is not UTF-8";
      for (const candidate of candidates) candidate.leave(`${code(path)} ${cause}.`, "blocks");
      continue;
    }
    const blocks = candidates.flatMap((it) => blocksFor(it, path, catalogue));
    texts.set(path, blocks.length > 0 ? withBlocks(text, [...new Set(blocks)]) : (text ?? ""));
  }
  return texts;
}

function renamed(file: SourceFile, candidates: readonly Candidate[]): string | Obstacle {
  const all = [...new Map(candidates.flatMap(({ splices }) => [...splices])).values()].filter(
    ({ span }) => span.file.path === file.path,
  );
  if (all.length === 0) return file.text;
  const rendered = renderIntents(
    all.map(({ span, text }) => rewrite(span, text)),
    new ParseCache(),
  );
  return rendered instanceof Obstacle ? rendered : applyEdits(file.text, rendered.edits);
}

function blocksFor({ removals, uses }: Candidate, path: string, catalogue: Catalogue): string[] {
  const imports = [...uses.values()].flatMap(({ file, imports, top }) => {
    const migrated = (address: string): Candidate | undefined => {
      const found = catalogue.find(top.directory, address);
      return found?.hindrance ? undefined : found;
    };
    return file !== path || imports instanceof Obstacle
      ? []
      : imports.map((it) => withNewTypes(it, migrated, new ParseCache()));
  });
  return [...Array.from(removals.get(path) ?? [], removedBlock), ...imports];
}
