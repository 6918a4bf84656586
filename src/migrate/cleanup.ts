import { InputError } from "../errors.ts";
import { ParseError, SourceFile } from "../source/file.ts";
import { isWithin, Snapshot } from "../source/snapshot.ts";
import type { Block } from "../syntax/hcl/ast.ts";
import { attributeOf } from "../syntax/hcl/query.ts";
import { isConfigurationFile } from "../terraform/files.ts";
import { ParseCache } from "../terraform/parse-cache.ts";
import { MARK, markedBlocks, withoutBlocks } from "./marked-blocks.ts";
import type { MigrationRequest } from "./migrate.ts";
import { blockAddressOf } from "./references.ts";
import type { FileChange } from "./result.ts";
import type { State } from "./state.ts";

export interface Cleanup {
  readonly changes: readonly FileChange[];
  readonly blocks: number;
}

/** Takes out the blocks that `migrate` wrote, wherever in the folder they now stand. It writes nothing. */
export async function planCleanup({
  head,
  within = "",
  state,
}: Pick<MigrationRequest, "head" | "within" | "state">): Promise<Cleanup> {
  const snapshot = await Snapshot.open(head, "head");
  const paths = [...snapshot.entries.values()].flatMap(({ path, kind }) =>
    kind === "file" && isConfigurationFile(path) && isWithin(within, path) ? path : [],
  );
  await snapshot.load(paths);
  const changes: FileChange[] = [];
  let blocks = 0;
  for (const path of paths.sort()) {
    const before = snapshot.get(path);
    if (!(before instanceof SourceFile) || !before.text.includes(MARK)) continue;
    const parsed = new ParseCache().hcl(before.text);
    if (parsed instanceof ParseError)
      throw new InputError(`${path}:${before.lineAt(parsed.offset)}: ${parsed.message}; no file was changed`);
    const marked = markedBlocks(before.text, parsed);
    if (marked.length === 0) continue;
    if (!before.isLossless) throw new InputError(`${path} is not UTF-8; no file was changed`);
    for (const block of marked) if (state) assertForgotten(block, state);
    changes.push({ path, before, after: withoutBlocks(before.text, marked), secrets: [] });
    blocks += marked.length;
  }
  return { changes, blocks };
}

function assertForgotten({ body }: Block, state: State): void {
  const from = blockAddressOf(attributeOf(body, "from")?.value);
  const kept = from && [...state.keys()].find((it) => `.${it}`.endsWith(`.${from}`));
  if (kept)
    throw new InputError(
      `the state still has ${kept}, which Terraform would destroy without the blocks; apply them first`,
    );
}
