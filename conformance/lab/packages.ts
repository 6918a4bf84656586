import { existsSync } from "node:fs";
import { link, mkdir, mkdtemp, readdir, rename } from "node:fs/promises";
import { homedir } from "node:os";
import { basename, join, resolve } from "node:path";
import { InputError } from "../../src/errors.ts";
import { deleteAtExit, run } from "./processes.ts";

const { KUBESNAG_LAB_CACHE, XDG_CACHE_HOME } = process.env;
const cache = resolve(KUBESNAG_LAB_CACHE || join(XDG_CACHE_HOME || join(homedir(), ".cache"), "kubesnag-lab"));

const programs = {
  etcd: /^etcd$/,
  "kubernetes-server": /^kube-(apiserver|controller-manager)$/,
  opentofu: /^tofu$/,
  terraform: /^terraform$/,
  "terraform-provider-helm": /^terraform-provider-helm(_v[\d.]+(_x\d)?)?$/,
  "terraform-provider-kubectl": /^terraform-provider-kubectl(_v[\d.]+(_x\d)?)?$/,
  "terraform-provider-kubernetes": /^terraform-provider-kubernetes(_v[\d.]+(_x\d)?)?$/,
  terragrunt: /^terragrunt$/,
  tflint: /^tflint$/,
};

export type Package = keyof typeof programs;

export function programsOf(name: Package, version: string): string {
  return join(cache, `${name}-${version}`);
}

/** Puts a package's programs into the cache, unless they are there. */
export async function install(name: Package, version: string): Promise<void> {
  const target = programsOf(name, version);
  if (existsSync(target)) return;
  console.error(`Installing ${name} ${version} into ${cache}`);
  await mkdir(cache, { recursive: true });
  const scratch = await mkdtemp(join(cache, "partial-"));
  deleteAtExit(scratch);
  const [prefix, picked] = [join(scratch, "prefix"), join(scratch, "programs")];
  await micromamba("create", "--yes", "--quiet", "--no-deps", "--prefix", prefix, `${name}==${version}`);
  await mkdir(picked);
  for (const entry of await readdir(prefix, { recursive: true, withFileTypes: true })) {
    const into = join(picked, basename(entry.name));
    if (entry.isFile() && programs[name].test(entry.name) && !existsSync(into)) {
      await link(join(entry.parentPath, entry.name), into);
    }
  }
  // Another run may have finished the same package first.
  await rename(picked, target).catch((error) => (existsSync(target) ? undefined : Promise.reject(error)));
}

export async function newestProvider(): Promise<string> {
  const found: { result: { pkgs: { version: string }[] } } = JSON.parse(
    await micromamba("search", "--json", "terraform-provider-kubernetes"),
  );
  const releases = found.result.pkgs.map(({ version }) => version).filter((version) => /^[\d.]+$/.test(version));
  const newest = releases.sort(new Intl.Collator("en", { numeric: true }).compare).at(-1);
  if (!newest) throw new InputError("conda-forge has no terraform-provider-kubernetes for this platform");
  return newest;
}

async function micromamba(...args: string[]): Promise<string> {
  const { code, stdout, stderr } = await run("micromamba", [
    ...args,
    "--override-channels",
    "--channel",
    "conda-forge",
  ]);
  if (code === 127) {
    throw new InputError("micromamba is not on the PATH; the suite needs it to install Terraform and Kubernetes");
  }
  if (code !== 0)
    throw new InputError(`micromamba ${args[0]} ${args.at(-1)} failed: ${stderr.trim().replace(/\s+/g, " ")}`);
  return stdout;
}
