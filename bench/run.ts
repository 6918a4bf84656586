import { execFileSync } from "node:child_process";
import { cpus } from "node:os";
import { join } from "node:path";
import { Command } from "commander";
import { install, programsOf } from "../conformance/lab/packages.ts";
import { benchEnvironments } from "./environments.ts";
import { benchGitHub } from "./github.ts";
import { benchMigrate } from "./migrate.ts";
import { benchReplay } from "./replay.ts";
import { benchAudit, benchChange, benchOneModule, benchScaling } from "./speed.ts";

const TFLINT_VERSION = "0.62.1";

const program = new Command("npm run bench --")
  .argument("[part...]", "module, scaling, environments, github, audit, change, migrate, replay (default: all)")
  .option("--repository <DIR>", "a git checkout of a large repository, to audit beside tflint")
  .option("--histories <DIR...>", "git repositories whose commits are replayed")
  .parse();
const { repository, histories } = program.opts<{ repository?: string; histories?: string[] }>();

async function tflint(): Promise<string> {
  await install("tflint", TFLINT_VERSION);
  return join(programsOf("tflint", TFLINT_VERSION), "tflint");
}

const parts: Readonly<Record<string, () => Promise<string[]>>> = {
  module: async () => benchOneModule(await tflint()),
  scaling: benchScaling,
  environments: benchEnvironments,
  github: benchGitHub,
  audit: async () => (repository ? benchAudit(repository, await tflint()) : ["The audit needs --repository."]),
  change: async () => (repository ? benchChange(repository) : ["The one-file change needs --repository."]),
  migrate: async () => (repository ? benchMigrate(repository) : ["The migration needs --repository."]),
  replay: async () => (histories ? benchReplay(histories) : ["The replay needs --histories."]),
};

const chosen = program.args.length > 0 ? program.args : Object.keys(parts);
const benches = chosen.map((name) => parts[name] ?? program.error(`there is no part called ${name}`));
execFileSync(process.execPath, ["scripts/build.mjs"], { stdio: "inherit" });
console.log(`Node ${process.version}, ${cpus().length} cores of ${cpus()[0]?.model}, tflint ${TFLINT_VERSION}`);
for (const bench of benches) console.log((await bench()).join("\n"));
