import { existsSync } from "node:fs";
import { writeFile } from "node:fs/promises";
import { dirname, join } from "node:path";
import { install, programsOf } from "../conformance/lab/packages.ts";
import { run } from "../conformance/lab/processes.ts";
import { terraformrcFor } from "../conformance/lab/terraform.ts";
import { defaults, kubectlProviderVersion } from "../conformance/versions.ts";

/** Something that a tool says about a file, by the name of its check. */
export interface Remark {
  readonly path: string;
  readonly check: string;
}

export interface Peer {
  readonly name: string;
  /** `trees` are the directories in `workspace`. */
  remarks(workspace: string, trees: readonly string[]): Promise<Remark[]>;
}

const VERSIONS = { tflint: "0.62.1", trivy: "0.70.0", checkov: "3.2.489" };
const packages = Object.entries(VERSIONS).map(([name, version]) => `${name}=${version}`);
const terraformFolder = programsOf("terraform", defaults.terraform);
const prefix = join(dirname(terraformFolder), `peers-${Object.values(VERSIONS).join("-")}`);

export async function installPeers(): Promise<void> {
  await install("terraform", defaults.terraform);
  await install("terraform-provider-kubernetes", defaults.newest);
  await install("terraform-provider-helm", defaults.helm);
  await install("terraform-provider-kubectl", kubectlProviderVersion);
  if (existsSync(join(prefix, "bin", "checkov"))) return;
  const args = ["create", "--yes", "--quiet", "--prefix", prefix, "--override-channels", "--channel", "conda-forge"];
  const { code, stderr } = await run("micromamba", [...args, ...packages]);
  if (code !== 0) throw new Error(`micromamba could not install ${packages.join(", ")}: ${stderr.trim()}`);
}

/** Runs a tool with no network and none of the user's settings. */
function runOffline(workspace: string, command: readonly string[]): ReturnType<typeof run> {
  const env = {
    HOME: dirname(workspace),
    PATH: [terraformFolder, join(prefix, "bin"), process.env.PATH].join(":"),
    CHECKPOINT_DISABLE: "1",
    CKV_SKIP_PACKAGE_UPDATE_CHECK: "true",
    TFLINT_DISABLE_VERSION_CHECK: "1",
  };
  return run("unshare", ["--map-root-user", "--net", ...command], { cwd: workspace, env });
}

async function reportOf<T>(workspace: string, command: readonly string[]): Promise<T> {
  const { stdout, stderr } = await runOffline(workspace, command);
  if (!/^\s*[[{]/.test(stdout)) throw new Error(`${command[0]} gave no report: ${(stderr || stdout).trim()}`);
  return JSON.parse(stdout);
}

const terraform: Peer = {
  name: `terraform validate ${defaults.terraform}`,
  async remarks(workspace, trees) {
    const settings = terraformrcFor({ provider: defaults.newest, helm: defaults.helm });
    await writeFile(join(dirname(workspace), ".terraformrc"), settings);
    const remarks: Remark[] = [];
    for (const tree of trees) {
      type Report = { diagnostics: { severity: string; summary: string }[] };
      const command = ["terraform", `-chdir=${tree}`];
      await runOffline(workspace, [...command, "get"]);
      const { diagnostics } = await reportOf<Report>(workspace, [...command, "validate", "-json"]);
      remarks.push(...diagnostics.map(({ severity, summary }) => ({ path: tree, check: `${severity}: ${summary}` })));
    }
    return remarks;
  },
};

const tflint: Peer = {
  name: `tflint ${VERSIONS.tflint}`,
  async remarks(workspace, trees) {
    const config = join(dirname(workspace), "tflint.hcl");
    await writeFile(config, 'plugin "terraform" {\n  enabled = true\n  preset  = "all"\n}\n');
    const remarks: Remark[] = [];
    for (const tree of trees) {
      type Report = { issues: { rule: { name: string } }[]; errors: { message: string }[] };
      const command = ["tflint", `--chdir=${tree}`, `--config=${config}`, "--format=json"];
      const { issues, errors } = await reportOf<Report>(workspace, command);
      const checks = [...issues.map(({ rule }) => rule.name), ...errors.map(({ message }) => message)];
      remarks.push(...checks.map((check) => ({ path: tree, check })));
    }
    return remarks;
  },
};

const trivy: Peer = {
  name: `Trivy ${VERSIONS.trivy}`,
  async remarks(workspace) {
    type Report = { Results?: { Target: string; Misconfigurations?: { ID: string; Title: string }[] }[] };
    const flags = ["--quiet", "--format=json", "--skip-check-update", "--skip-version-check", "--disable-telemetry"];
    const { Results = [] } = await reportOf<Report>(workspace, ["trivy", "config", ...flags, "--timeout=30m", "."]);
    return Results.flatMap(({ Target, Misconfigurations = [] }) =>
      Misconfigurations.map(({ ID, Title }) => ({ path: Target, check: `${ID} ${Title}` })),
    );
  },
};

const checkov: Peer = {
  name: `Checkov ${VERSIONS.checkov}`,
  async remarks(workspace) {
    type Report = { results?: { failed_checks: { file_path: string; check_id: string; check_name: string }[] } };
    const flags = ["--quiet", "--output=json", "--skip-download", "--framework", "terraform", "kubernetes"];
    const reports = await reportOf<Report | Report[]>(workspace, ["checkov", "--directory=.", ...flags]);
    return [reports]
      .flat()
      .flatMap(({ results }) => results?.failed_checks ?? [])
      .map((it) => ({ path: it.file_path.replace(/^\//, ""), check: `${it.check_id} ${it.check_name}` }));
  },
};

export const peers: readonly Peer[] = [terraform, tflint, trivy, checkov];
