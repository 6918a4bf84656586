import { mkdtemp, realpath } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join, relative, resolve } from "node:path";
import { isDeepStrictEqual } from "node:util";
import { files } from "../fixtures/terragrunt.ts";
import { unitFolders } from "../src/review/environments/terragrunt-units.ts";
import { loadTerragruntUnits } from "../src/review/load/load-roots.ts";
import { memoryTree } from "../src/source/memory-tree.ts";
import { Snapshot } from "../src/source/snapshot.ts";
import { newEvaluation, plain } from "./expressions.ts";
import { writeTexts } from "./lab/files.ts";
import { install, programsOf } from "./lab/packages.ts";
import { deleteAtExit, run } from "./lab/processes.ts";
import { defaults, terragruntVersion } from "./versions.ts";

interface Rendering {
  readonly module: string | undefined;
  readonly inputs: unknown;
}

/** By the unit's folder. */
export async function renderedByKubesnag(): Promise<Record<string, Rendering>> {
  const snapshot = await Snapshot.open(memoryTree(files), "head");
  const folders = unitFolders(snapshot);
  const units = await loadTerragruntUnits(snapshot, folders, newEvaluation());
  return Object.fromEntries(
    units.map((unit, index) => [folders[index], { module: unit?.module, inputs: plain(unit?.inputs) }]),
  );
}

async function renderedByTerragrunt(top: string, folder: string): Promise<Rendering> {
  const cwd = join(top, folder);
  const terragrunt = join(programsOf("terragrunt", terragruntVersion), "terragrunt");
  const env = {
    HOME: top,
    PATH: process.env.PATH,
    CHECKPOINT_DISABLE: "1",
    TG_TF_PATH: join(programsOf("terraform", defaults.terraform), "terraform"),
  };
  const { code, stdout, stderr } = await run(terragrunt, ["render", "--json", "--no-color"], { cwd, env });
  if (code !== 0) throw new Error(`terragrunt render failed in ${folder}: ${stderr}`);
  const { inputs, terraform } = JSON.parse(stdout);
  return { module: relative(top, resolve(cwd, terraform?.source ?? ".")), inputs };
}

/** Prints each unit whose source or inputs differ from Terragrunt's own, and returns how many there are. */
export async function compareWithTerragrunt(): Promise<number> {
  await install("terraform", defaults.terraform);
  await install("terragrunt", terragruntVersion);
  const top = await realpath(await mkdtemp(join(tmpdir(), "kubesnag-terragrunt-")));
  deleteAtExit(top);
  await writeTexts(top, files);
  // `get_repo_root` asks git.
  await run("git", ["init", "--quiet"], { cwd: top });
  const units = Object.entries(await renderedByKubesnag());
  let differing = 0;
  for (const [folder, ours] of units) {
    const theirs = await renderedByTerragrunt(top, folder);
    if (isDeepStrictEqual(ours, theirs)) continue;
    differing += 1;
    console.log(
      `FAIL  terragrunt: ${folder}\n      kubesnag:   ${JSON.stringify(ours)}\n      terragrunt: ${JSON.stringify(theirs)}`,
    );
  }
  console.log(`${units.length - differing} of ${units.length} units agree with terragrunt render`);
  return differing;
}
