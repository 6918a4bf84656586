import { reviewPullRequest } from "../../src/github/pull-request.ts";
import type { StandIn } from "./stand-in/index.ts";
import type { Pull } from "./stand-in/pull.ts";
import { edit, finding, fix, repositoryAt, result } from "./support.ts";

/** Reviews with a toy engine: each line `trap NAME` is a finding, which `safe NAME` fixes. */
export async function review(github: StandIn, pull: Pull, { config = {}, warnings = [], ...fields } = {}) {
  const inspect = async (commits) => {
    const rows = github.git.tree(commits.head, true).filter(({ type }) => type === "blob");
    const texts = github.git.blobs(rows.map(({ sha }) => sha));
    const findings = rows.flatMap(({ path }, index) => trapsIn(path, texts[index].toString()));
    return { commits, config, notes: [], headPaths: rows.map(({ path }) => path), result: result(findings, fields) };
  };
  const repository = repositoryAt(github.apiUrl, warnings);
  const assumedLogin = async () => "github-actions[bot]";
  return (await reviewPullRequest(repository, pull.number, { inspect, assumedLogin })).delivery;
}

function trapsIn(path: string, text: string) {
  const folder = path.split("/").slice(0, -1).join("/");
  return text.split("\n").flatMap((line, index) => {
    const [, name] = /^trap (\w+)/.exec(line) ?? [];
    const mend = fix(edit(path, index + 1, [line], [line.replace("trap", "safe")]));
    return name ? [finding(name, path, index + 1, { fingerprint: `${folder}/${name}`, fix: mend })] : [];
  });
}

export function traps(count: number): string {
  return Array.from({ length: count }, (_, index) => `trap t${index}\n`).join("");
}
