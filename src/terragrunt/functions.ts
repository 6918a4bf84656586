import { posix } from "node:path";
import { rowIn } from "../lazy-table.ts";
import { ancestorsOf, directoryOf } from "../source/snapshot.ts";
import type { FunctionTable, TerraformFunction } from "../terraform/functions/arguments.ts";
import { computed, required, stringArgument } from "../terraform/functions/arguments.ts";
import { functionNamed } from "../terraform/functions/index.ts";
import { VIRTUAL_ROOT } from "../terraform/run.ts";
import { failure, isFailure, unknown } from "../value/unknown.ts";
import type { Value } from "../value/value.ts";
import { asString, scalar } from "../value/value.ts";
import { TerragruntFile, UNIT_FILE } from "./file.ts";

/** Terraform's functions that take a path, which in Terragrunt starts at the file that calls them. */
const TAKES_PATH = /^(abspath|file|fileexists|filemd5|fileset|filesha\d+|templatefile)$/;
const COMMANDS_WITH_VARS = ["apply", "console", "destroy", "import", "plan", "push", "refresh"];

/** Terragrunt's own functions, for one file. Those that are not here, such as `run_cmd` and `get_env`, are unknown. */
export function terragruntFunctions(config: TerragruntFile): (name: string) => TerraformFunction | undefined {
  const { run, directory, isIncluded } = config.reading;
  const absolute = (path: string): string => config.absolute(".", path);
  const between = (from: string, to: string): string => posix.relative(absolute(from), absolute(to)) || ".";
  const parent = (name: Value | undefined): string => {
    const included = isIncluded ? config : config.includes.find((it) => !name || it.name === asString(name))?.config;
    return included ? directoryOf(included.file.path) : directory;
  };
  const own: FunctionTable = {
    find_in_parent_folders: ([name, fallback], { at }) => {
      const wanted = name ? stringArgument(name) : UNIT_FILE;
      const candidates = ancestorsOf(directory).flatMap(
        (folder) => run.treePath(config.absolute(wanted, folder)) ?? [],
      );
      // A file that appears nearer would change the answer, so each place that is tried counts as read.
      const found = candidates.find((path) => run.reads.add(path) && run.snapshot.has(path));
      return found === undefined
        ? (fallback ?? failure(`no folder above holds ${wanted}`, at))
        : scalar(absolute(found), at);
    },
    get_original_terragrunt_dir: computed(() => absolute(run.directory)),
    get_parent_terragrunt_dir: computed((name) => absolute(parent(name))),
    get_path_from_repo_root: computed(() => between("", directory)),
    get_path_to_repo_root: computed(() => between(directory, "")),
    get_repo_root: computed(() => VIRTUAL_ROOT),
    get_terraform_commands_that_need_vars: computed(() => COMMANDS_WITH_VARS),
    get_terragrunt_dir: computed(() => absolute(directory)),
    path_relative_from_include: computed((name) => between(directory, parent(name))),
    path_relative_to_include: computed((name) => between(parent(name), directory)),
    read_terragrunt_config: ([path, fallback], { at }) => {
      const whole = config.absolute(stringArgument(path), directory);
      const reading = { run, directory: directoryOf(required(run.treePath(whole))), isIncluded: false };
      const other = TerragruntFile.open(whole, reading, at);
      if (other instanceof TerragruntFile) return other.asValue();
      return (isFailure(other) && fallback) || other;
    },
    // The text stays encrypted, and an edit of it makes another unknown.
    sops_decrypt_file: ([path], { at }) => {
      const file = run.read(config.absolute(stringArgument(path), directory), at);
      return unknown(file.text, "it is encrypted with SOPS", at);
    },
  };
  return (name) => {
    const standard = functionNamed(name);
    if (!standard || !TAKES_PATH.test(name)) return rowIn(own, name) ?? standard;
    return ([path, ...rest], call) => standard([scalar(config.absolute(stringArgument(path)), call.at), ...rest], call);
  };
}
