// Runs kubesnag over other people's repositories: npm run bench:repositories -- TASK GIT_DIRECTORY...
// Findings and skipped files go to standard output as JSON lines, and the totals to standard error.

import { analyse } from "../src/review/analyse.ts";
import type { ReviewResult } from "../src/review/result.ts";
import { gitTree } from "../src/source/git-tree.ts";
import { countEnvironments } from "./environment-count.ts";
import { replayedCommits } from "./history.ts";
import { disagreement } from "./parser-agreement.ts";

function print(repository: string, commit: string, { findings, skipped }: ReviewResult): void {
  for (const { rule, severity, file, line, side, address, message, fix } of findings) {
    console.log(
      JSON.stringify({ repository, commit, rule, severity, file, line, side, address, message, fix: fix?.kind }),
    );
  }
  for (const entry of skipped) console.log(JSON.stringify({ repository, commit, ...entry }));
}

async function audit(repository: string): Promise<string> {
  const result = await analyse({ head: gitTree(repository, "HEAD") });
  print(repository, "HEAD", result);
  return `${result.findings.length} findings; ${result.coverage.blocked} of ${result.coverage.resources} resources blocked`;
}

async function replay(repository: string, paths?: readonly string[]): Promise<string> {
  const commits = replayedCommits(repository, paths);
  let [findings, commented] = [0, 0];
  for (const commit of commits) {
    const result = await analyse({ base: gitTree(repository, `${commit}^`), head: gitTree(repository, commit) });
    print(repository, commit, result);
    findings += result.findings.length;
    if (result.findings.length > 0) commented += 1;
  }
  return `${findings} findings in ${commented} of ${commits.length} commits`;
}

async function parser(repository: string): Promise<string> {
  const tree = gitTree(repository, "HEAD");
  const files = (await tree.list()).filter(({ path, kind }) => kind === "file" && path.endsWith(".tf"));
  const distinct = [...new Map(files.map((entry) => [entry.id, entry])).values()];
  let differing = 0;
  for (const [index, bytes] of (await tree.read(distinct)).entries()) {
    const reason = bytes instanceof Error ? bytes.message : await disagreement(Buffer.from(bytes).toString());
    if (reason === undefined) continue;
    differing += 1;
    console.log(JSON.stringify({ repository, file: distinct[index]?.path, reason }));
  }
  return `${differing} disagreements in ${files.length} files, of which ${distinct.length} are distinct`;
}

const [name = "", ...repositories] = process.argv.slice(2);
const tasks = {
  audit,
  replay,
  "replay-inputs": (repository: string) => replay(repository, ["*.tfvars", "*.tfvars.json", "*.hcl", ":!*.lock.hcl"]),
  environments: countEnvironments,
  parser,
};
const task = new Map(Object.entries(tasks)).get(name);
if (!task || repositories.length === 0) throw new Error(`usage: ${Object.keys(tasks).join("|")} GIT_DIRECTORY...`);
for (const repository of repositories) console.error(`${repository}: ${await task(repository)}`);
