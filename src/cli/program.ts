import { Command, InvalidArgumentError, Option } from "commander";
import { DEFAULT_CONFIG_PATH } from "../config/config.ts";
import { parseVariable } from "../config/overrides.ts";
import { InputError } from "../errors.ts";
import { VERSION } from "../version.ts";
import { type CheckOptions, check, FORMATS } from "./check.ts";
import type { InputFlag } from "./inputs.ts";
import type { MigrateOptions } from "./migrate.ts";
import { note } from "./terminal.ts";

const CHECK_EPILOGUE = `
Examples:
  kubesnag check                      audit the working directory
  kubesnag check --base origin/main   review what this branch introduces
  kubesnag check --staged             review the next commit
  kubesnag check --base main --fix    and write the safe fixes

Exit status: 0 nothing at or above --fail-on, 1 findings, 2 could not run.`;

/** What lies beside the bundle. */
export interface Installation {
  readonly rulePages: URL;
  loadApp(): Promise<typeof import("../app/serve.ts")>;
}

export function createProgram({ rulePages, loadApp }: Installation): Command {
  const program = new Command("kubesnag")
    .description("Finds the traps of Terraform's Kubernetes provider before they are applied.")
    .version(VERSION)
    .exitOverride()
    .configureOutput({ outputError: (text) => note(text.replace("error: ", "").trim().replaceAll("\n", " ")) });

  // The two flags share one list, since the later one wins whichever it is.
  const inputs: InputFlag[] = [];
  const repeatable = (flags: string, description: string, parse: (value: string) => InputFlag): Option =>
    new Option(flags, description).argParser((value) => inputs.push(parse(filled(value))));

  program
    .command("check")
    .description("review a change, or audit a directory")
    .argument(
      "[PATH...]",
      "report only on these folders, and on the modules that own or load these files",
      (value, earlier: string[] = []) => [...earlier, filled(value)],
    )
    .addOption(option("--base <REF>", "report what changed since the merge base with REF").conflicts("baseDir"))
    .addOption(option("--head <REF>", "with --base: review this commit, not the working tree").conflicts("fix"))
    .option("--no-merge-base", "with --base: compare with REF itself, so that a shallow clone will do")
    .addOption(
      new Option("--staged", "review what is staged for the next commit").conflicts(["head", "baseDir", "fix"]),
    )
    .addOption(option("--base-dir <OLD>", "report what changed from directory OLD to PATH, without git"))
    .addOption(new Option("--format <FORMAT>", "output format").choices(Object.keys(FORMATS)).default("text"))
    .option("--fix", "write the safe fixes to the working tree, and report what is left")
    .addOption(option("--fail-on <LEVEL>", "error, warning or never (default: error)"))
    .addOption(option("--kubernetes-version <X.Y>", "the cluster's version (default: a supported release)"))
    .addOption(option("--provider-version <X.Y.Z>", "default: the lock file, else the constraint, else the newest"))
    .addOption(repeatable("--var-file <FILE>", "a var file for every root module; repeatable", (path) => ({ path })))
    .addOption(
      repeatable("--var <NAME=VALUE>", "a variable's value; repeatable, and the later flag wins", parseVariable),
    )
    .addOption(option("--environment <NAME>", "review only this environment"))
    .addOption(option("--config <FILE>", `default: ${DEFAULT_CONFIG_PATH}, from the base if there is one`))
    .addHelpText("after", CHECK_EPILOGUE)
    .action(async (paths: string[], options: CheckOptions) => {
      if (!options.mergeBase && !options.base) throw new InputError("--no-merge-base needs --base");
      if (options.head && !options.base) throw new InputError("--head needs --base");
      process.exitCode = await check(paths, options, inputs);
    });

  program
    .command("migrate")
    .description("move deprecated resource types to their successors, destroying nothing")
    .argument("[DIR]", "migrate only what this directory holds", filled, ".")
    .option("--dry-run", "print the diff, and write nothing")
    .addOption(option("--state <FILE>", "output of `terraform show -json`, for what the files cannot tell"))
    .option("--cleanup", "once it is applied everywhere, delete the blocks that migrate wrote")
    .addHelpText("after", "\nExit status: 0 all done, 1 some left, 2 could not run.")
    .action(async (directory: string, options: MigrateOptions) => {
      process.exitCode = await (await import("./migrate.ts")).migrate(directory, options);
    });

  program
    .command("rules")
    .description("list the rules")
    .action(async () => {
      process.stdout.write((await import("./rules.ts")).ruleList());
    });

  program
    .command("explain")
    .description("print a rule's page")
    .argument("<RULE>", "a name from `kubesnag rules`")
    .action(async (rule: string) => {
      process.stdout.write((await import("./rules.ts")).rulePage(rule, rulePages));
    });

  program
    .command("serve")
    .description("run the GitHub App, configured by environment variables")
    .action(async () => {
      await (await loadApp()).serve(process.env);
    });

  return program;
}

function option(flags: string, description: string): Option {
  return new Option(flags, description).argParser(filled);
}

/** `--base "$UNSET"` must not turn a review into an audit. */
function filled(value: string): string {
  if (value === "") throw new InvalidArgumentError("It is empty.");
  return value;
}
