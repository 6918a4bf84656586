// The Action and the App, as built, against the stand-in for GitHub. Alone: npm run build && npx tsx bench/github.ts
import { fileURLToPath } from "node:url";
import { pullEvent, runAction } from "../test/action/runner.ts";
import { deployment, QUOTA, QUOTA_LOADER, STATUS } from "../test/github/samples.ts";
import type { Files } from "../test/github/stand-in/git.ts";
import { StandIn } from "../test/github/stand-in/index.ts";
import { benchBurst } from "./github-burst.ts";

const CONFIG = { ".github/kubesnag.yml": "fail-on: never\n" };

export async function benchGitHub(): Promise<string[]> {
  const large = {
    ...modules(1250, 10),
    ...documents(9500),
    "modules/m0/quota.tf": QUOTA_LOADER,
    "modules/m0/quota.yaml": QUOTA,
  };
  return [
    await countRequests("100 changed files in 10 modules", 15, modules(10, 10), modules(10, 10, { limits: false })),
    await countRequests("one .tf file of 22,000 files", 20, large, modules(1, 1, { limits: false })),
    await countRequests("one YAML file of 22,000 files", 20, large, { "modules/m0/quota.yaml": QUOTA + STATUS }),
    await benchBurst(),
  ];
}

async function countRequests(what: string, target: number, base: Files, change: Files): Promise<string> {
  const github = await StandIn.start({ ...CONFIG, ...base });
  try {
    const pull = github.open(change);
    const { outputs, stdout } = await runAction(github, pullEvent(pull));
    if (pull.reviews.length !== 1) throw new Error(`No review was posted for ${what}:\n${stdout}`);
    return `First review, ${what}: ${github.requests.length} API requests (target: at most ${target}); findings: ${outputs.findings}`;
  } finally {
    github.stop();
  }
}

function modules(count: number, filesEach: number, options = {}): Files {
  const files = Array.from({ length: count * filesEach }, (_, index) => [
    `modules/m${Math.floor(index / filesEach)}/app${index}.tf`,
    deployment(`app${index}`, options),
  ]);
  return Object.fromEntries(files);
}

function documents(count: number): Files {
  const files = Array.from({ length: count }, (_, index) => [
    `yaml/d${index % 500}/q${index}.yaml`,
    `# ${index}\n${QUOTA}`,
  ]);
  return Object.fromEntries(files);
}

if (process.argv[1] === fileURLToPath(import.meta.url)) console.log((await benchGitHub()).join("\n"));
