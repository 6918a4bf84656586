import { mkdtemp } from "node:fs/promises";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { InputError } from "../src/errors.ts";
import type { Case, Texts } from "./cases.ts";
import { readTexts, writeTexts } from "./lab/files.ts";
import { programsOf } from "./lab/packages.ts";
import { run } from "./lab/processes.ts";
import { defaults } from "./versions.ts";

const project = fileURLToPath(new URL("..", import.meta.url));

/** KUBESNAG_SKIP_BUILD=1 says that the build is fresh, as it does for the tests. */
export async function buildCli(): Promise<void> {
  if (process.env.KUBESNAG_SKIP_BUILD) return;
  const { code, stdout, stderr } = await run("npm", ["run", "--silent", "build"], { cwd: project });
  if (code !== 0) throw new InputError(`npm run build failed: ${(stderr || stdout).trim()}`);
}

/** The head after the built CLI's `--fix`. */
export async function fixWithCli({ base, head, settings }: Case, workspace: string): Promise<Texts> {
  const directory = await mkdtemp(join(workspace, "fix-"));
  const cwd = join(directory, "head");
  await writeTexts(join(directory, "base"), base);
  await writeTexts(cwd, head);
  const args = ["check", "--base-dir", "../base", "--fix", "--fail-on", "never"];
  if (settings.kubernetesVersion) args.push("--kubernetes-version", settings.kubernetesVersion);
  if (settings.providerVersion) args.push("--provider-version", settings.providerVersion);
  // This runs hundreds of times, and an inherited NODE_EXTRA_CA_CERTS alone can triple the time that Node takes to start.
  const env = { PATH: process.env.PATH };
  const { code, stderr } = await run(process.execPath, [join(project, "dist/cli.mjs"), ...args], { cwd, env });
  if (code !== 0) throw new Error(`kubesnag failed: ${stderr.trim()}`);
  return readTexts(cwd);
}

/** The positions of the trees that `terraform fmt` would change, or cannot read. */
export async function unformatted(trees: readonly Texts[], workspace: string): Promise<Set<number>> {
  const cwd = await mkdtemp(join(workspace, "fmt-"));
  for (const [index, tree] of trees.entries()) await writeTexts(join(cwd, `tree-${index}`), tree);
  const terraform = join(programsOf("terraform", defaults.terraform), "terraform");
  const env = { HOME: cwd, CHECKPOINT_DISABLE: "1" };
  const { stdout, stderr } = await run(terraform, ["fmt", "-check", "-recursive", "-no-color"], { cwd, env });
  return new Set([...(stdout + stderr).matchAll(/tree-(\d+)\//g)].map(([, index]) => Number(index)));
}
