// The Action and the App, as built, against the stand-in for GitHub. Alone: npm run build && npx tsx bench/github.ts
import { fileURLToPath } from "node:url";
import { pullEvent, runAction } from "../test/action/runner.ts";
import { deployment, QUOTA, QUOTA_LOADER, STATUS } from "../test/github/samples.ts";
import type { Files } from "../test/github/stand-in/git.ts";
import { StandIn } from "../test/github/stand-in/index.ts";
import { benchBurst } from "./github-burst.ts";

const CONFIG = { ".github/kubesnag.yml": "fail-on: never\n" };

export async function benchGitHub(): Promise<string[]> {
  const hundred = { "100 changed files in 10 modules": modules(10, 10, { limits: false }) };
  return [
    ...(await countRequests(15, modules(10, 10), hundred)),
    ...(await countRequests(20, largeRepository(), {
      "one .tf file of a root module, among 22,000 files": { "roots/r0/web.tf": deployment("web", { limits: false }) },
      "one .tf file of a child module, among 22,000 files": modules(1, 1, { limits: false }),
      "one YAML file, among 22,000 files": { "modules/m0/quota.yaml": QUOTA + STATUS },
    })),
    ...(await benchBurst()),
  ];
}

export async function countRequests(target: number, base: Files, changes: Record<string, Files>): Promise<string[]> {
  const github = await StandIn.start({ ...CONFIG, ...base });
  try {
    const lines: string[] = [];
    for (const [what, change] of Object.entries(changes)) {
      const pull = github.open(change);
      const { outputs, stdout } = await runAction(github, pullEvent(pull));
      if (pull.reviews.length !== 1) throw new Error(`No review was posted for ${what}:\n${stdout}`);
      const { length } = github.requests.splice(0);
      lines.push(
        `First review, ${what}: ${length} API requests (target: at most ${target}); findings: ${outputs.findings}`,
      );
    }
    return lines;
  } finally {
    github.stop();
  }
}

/** 12,500 .tf files and 9,500 YAML files. Each of 250 root modules calls one of 1,200 child modules. */
function largeRepository(): Files {
  const roots = Array.from({ length: 250 }, (_, index) => [
    [`roots/r${index}/web.tf`, deployment("web")],
    [`roots/r${index}/main.tf`, `module "app" {\n  source = "../../modules/m${index}"\n}\n`],
  ]);
  return {
    ...modules(1200, 10),
    ...Object.fromEntries(roots.flat()),
    ...documents(9500),
    "modules/m0/quota.tf": QUOTA_LOADER,
    "modules/m0/quota.yaml": QUOTA,
  };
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
