import { Obstacle } from "../edit/intent.ts";
import { append } from "../group-by.ts";
import { HAND_OVER_TERRAFORM } from "../hand-over/blocks.ts";
import { isDemonstration } from "../review/scope/samples.ts";
import { code } from "../text/markdown.ts";
import type { Candidate, Use } from "./candidate.ts";
import type { MigrationSurvey } from "./survey.ts";

/** Leaves each candidate that some root module could not take over. */
export function judgeUses({ catalogue, callers }: MigrationSurvey, isWanted: (path: string) => boolean): void {
  for (const candidate of catalogue.all) {
    if (!isWanted(candidate.at.file.path)) {
      candidate.hindrance = {
        message:
          "It lies outside the folder that was named, or the configuration ignores it. Run this on a folder that holds it.",
      };
    }
    for (const [key, use] of candidate.uses) {
      const { top } = use;
      const above = [...(callers.get(top.directory) ?? [])];
      if (top.keepsState && above.length > 0) {
        candidate.leave(
          `${code(top.directory || ".")} is run by itself and also called as a module, where Terraform takes no \`import\`.`,
          "commands",
        );
      } else if (above.some((it) => it.keepsState || !isDemonstration(it.directory))) candidate.uses.delete(key);
      else judgeUse(candidate, use, above.length > 0);
    }
  }
}

function judgeUse(candidate: Candidate, use: Use, isCalledByExamples: boolean): void {
  const { top, imports } = use;
  const folder = code(top.directory || ".");
  if (isCalledByExamples && top.role === "root") top.role = "module";
  if (top.role === "sample") use.imports = [];
  if (top.role === "module") {
    candidate.leave(
      `${folder} seems to be a module whose callers live elsewhere, and only a root module can import. If it is a root module, pass its state with \`--state\`, or name it under \`environments\` in the configuration.`,
      "blocks",
    );
  } else if (top.oldTerraform) {
    candidate.leave(
      `In ${folder}, ${top.oldTerraform} rules out Terraform ${HAND_OVER_TERRAFORM}, which the blocks need. Allow it, and run this again.`,
      "commands",
    );
  } else if (imports instanceof Obstacle && top.role === "root") {
    const cause = `Its import would rest on ${imports.reason}`;
    if (top.environments.size > 1)
      candidate.leave(
        `${cause}, and one state cannot tell that for the ${top.environments.size} environments of ${folder}.`,
        "commands",
      );
    else
      candidate.leave(
        `${cause}. Save the output of \`terraform show -json\` in ${folder}, and run this again with \`--state\`.`,
      );
  }
}

/** Blocks that share an edit, through a linked file, a `moved` block or a mock, go together or not at all. */
export function leaveTied(candidates: readonly Candidate[]): void {
  const owners = new Map<string, Candidate[]>();
  for (const candidate of candidates)
    for (const position of candidate.splices.keys()) append(owners, position, candidate);
  const left = candidates.filter(({ hindrance }) => hindrance);
  for (const { splices, address } of left) {
    for (const [position, { span }] of splices) {
      for (const other of owners.get(position) ?? []) {
        if (other.hindrance) continue;
        other.leave(
          `It shares text in ${code(span.file.path)} with ${code(address)}, which is left. Migrate the two together.`,
        );
        left.push(other);
      }
    }
  }
}
