import { groupBy } from "../group-by.ts";
import { analyse } from "../review/analyse.ts";
import type { ReviewRequest } from "../review/request.ts";
import { editedTree } from "../source/edited-tree.ts";
import { referenceParserAccepts } from "../syntax/hcl/reference-parser.ts";
import { code } from "../text/markdown.ts";
import { filesOfCandidate } from "./assemble.ts";
import type { Candidate } from "./candidate.ts";

const KEYS = /\[("(?:[^"\\]|\\.)*"|[^\]]*)\]/g;

/** Leaves each candidate whose migration HashiCorp's parser or a review objects to. Whether there was none. */
export async function verify(
  chosen: readonly Candidate[],
  texts: ReadonlyMap<string, string>,
  request: ReviewRequest,
  accepted: Set<string>,
): Promise<boolean> {
  for (const [path, text] of texts) {
    if (accepted.has(text) || (await referenceParserAccepts(text))) accepted.add(text);
    else
      for (const candidate of chosen.filter((it) => filesOfCandidate(it).includes(path)))
        candidate.leave(`HashiCorp's parser would refuse ${code(path)} afterwards.`, "blocks");
  }
  if (chosen.some(({ hindrance }) => hindrance)) return false;

  // Neither a rule that is switched off nor an ignored path may hide a mistake of this command.
  const { rules: _rules, ignore: _ignore, ...settings } = request.settings ?? {};
  const result = await analyse(
    {
      base: request.head,
      head: editedTree(request.head, texts),
      settings,
      ...(request.onProgress && { onProgress: request.onProgress }),
    },
    { onlyPrinted: true },
  );
  if (result.failedRules.length > 0)
    throw new Error(`the result could not be checked, as the rule ${result.failedRules[0]} failed`);
  const uses = chosen.flatMap((candidate) =>
    [...candidate.uses.values()].flatMap((use) => Array.from(use.top.reportedAs, (root) => ({ candidate, use, root }))),
  );
  const byRoot = groupBy(uses, ({ root }) => root);
  for (const { rule, title, affects, file } of [...result.findings, ...result.ignored]) {
    for (const { root, address } of affects) {
      const inRoot = byRoot.get(root) ?? [];
      const own = inRoot.filter(
        ({ candidate: { successor, label }, use }) =>
          address.replace(KEYS, "") === `${use.prefix}${successor}.${label}`,
      );
      // A sample has nothing to import, and a state knows better than the files which instances exist.
      if (rule === "type-rename" && own.some(({ use }) => use.isFromState || use.top.role === "sample")) continue;
      const suspects = own.length > 0 ? own : inRoot;
      for (const candidate of suspects.length > 0
        ? suspects.map((it) => it.candidate)
        : chosen.filter((it) => filesOfCandidate(it).includes(file)))
        candidate.leave(
          `A review of its migration finds ${code(rule)} in ${code(address)}: ${title}. Read the plan if you go on.`,
          "blocks",
        );
    }
  }
  return chosen.every(({ hindrance }) => !hindrance);
}
