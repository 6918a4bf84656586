import { posix } from "node:path";
import { allowsTerraform, HAND_OVER_TERRAFORM } from "../hand-over/blocks.ts";
import type { Root } from "../objects/root.ts";
import { environmentName } from "../review/environments/environment.ts";
import type { Unit } from "../review/load/units.ts";
import { isSampleRoot } from "../review/scope/samples.ts";
import { Secrets } from "../review/secrets/secrets.ts";
import { SourceFile } from "../source/file.ts";
import { ancestorsOf } from "../source/snapshot.ts";
import type { Module } from "../terraform/module.ts";
import { argumentOf, blocksNamed } from "../terraform/module.ts";
import { hasBackend } from "../terraform/requirements.ts";
import { isAtLeast } from "../terraform/versions.ts";
import { code } from "../text/markdown.ts";
import type { Top } from "./candidate.ts";

const VERSION_FILE = ".terraform-version";

/** What one environment of a root adds to what is known of its folder. */
export async function topOf(
  root: Root,
  { environment }: Unit,
  modules: readonly Module[],
  known: Top | undefined,
): Promise<Top> {
  const [module] = modules as [Module];
  const keepsState = hasBackend(module) || environment?.terragrunt !== undefined;
  const top = known ?? {
    directory: root.path,
    role: "module",
    keepsState: false,
    environments: new Set(),
    reportedAs: new Set(),
    secrets: [],
    oldTerraform: allowsTerraform(modules, HAND_OVER_TERRAFORM) ? await oldPin(root) : "`required_version`",
  };
  top.keepsState ||= keepsState;
  if (!keepsState && isSampleRoot(root)) top.role = "sample";
  else if (keepsState || environment?.name !== undefined || seemsToBeRun(module, root)) top.role = "root";
  top.environments.add(environmentName(environment) ?? "");
  top.reportedAs.add((environment?.terragrunt ?? root.path) || ".");
  top.secrets.push(new Secrets([root]));
  return top;
}

/** Without a backend, it takes some other sign that nobody has to call the module. */
function seemsToBeRun(module: Module, { run }: Root): boolean {
  if (module.variableFiles.length > 0) return true;
  if (/(^|\/)modules\//.test(module.directory)) return false;
  const variables = [...module.variables.values()];
  if (blocksNamed(module, "provider").length > 0 || variables.length === 0) return true;
  // Inputs are documented for those who call a module.
  const hasReadme = run?.snapshot.directories.get(module.directory)?.some((it) => /(^|\/)readme[^/]*$/i.test(it));
  return !hasReadme && variables.every((it) => argumentOf(it, "default") && !argumentOf(it, "description"));
}

async function oldPin({ path, run }: Root): Promise<string | undefined> {
  const pin = [path, ...ancestorsOf(path)]
    .map((it) => posix.join(it, VERSION_FILE))
    .find((it) => run?.snapshot.entries.has(it));
  if (pin === undefined) return undefined;
  await run?.snapshot.load([pin]);
  const file = run?.snapshot.get(pin);
  const version = file instanceof SourceFile ? /^\s*v?(\d+\.\d+)/.exec(file.text)?.[1] : undefined;
  return version && !isAtLeast(version, HAND_OVER_TERRAFORM) ? code(pin) : undefined;
}
