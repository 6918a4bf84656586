import { mkdtemp, readFile, rm } from "node:fs/promises";
import { join } from "node:path";
import type { Texts } from "../cases.ts";
import type { KubeObject, Run, RunSettings, Stage } from "../kit/fixture.ts";
import { kubectlProviderVersion, terragruntVersion } from "../versions.ts";
import { writeTexts } from "./files.ts";
import { programsOf } from "./packages.ts";
import { start } from "./processes.ts";

/** A configuration with its own state. Many share one Terraform run, each as a child module. */
export interface Unit {
  readonly id: string;
  readonly ownRoot: boolean;
  /** Only with `ownRoot`. */
  readonly run?: RunSettings | undefined;
  files: Texts;
  state: KubeObject[];
}

export interface Toolchain {
  readonly terraform: string;
  readonly provider: string;
  /** The version of the Helm provider, where any unit has a release or a `kubectl_manifest`. */
  readonly helm?: string | undefined;
  readonly kubeconfig: string;
  readonly workspace: string;
}

/** `print` is the plan as people read it, of all units together. */
export type Command = Stage | "print";

interface Diagnostic {
  readonly severity: string;
  readonly summary: string;
  readonly detail: string;
  readonly address?: string;
  readonly range?: { readonly filename: string };
}

interface Output {
  readonly errors: readonly Diagnostic[];
  readonly actions: readonly { readonly action: string; readonly address: string }[];
  readonly applied: boolean;
  readonly printed?: string;
}

const commands: Readonly<Record<Command, readonly string[]>> = {
  validate: ["validate", "-json"],
  plan: ["plan", "-json", "-input=false", "-lock=false", "-parallelism=40"],
  print: ["plan", "-no-color", "-input=false", "-lock=false", "-parallelism=40"],
  apply: ["apply", "-json", "-input=false", "-lock=false", "-parallelism=40", "-auto-approve"],
};

const runLimitMinutes = 5;

/**
 * Runs one command over several units, and returns the results that are final. An error before the apply stops every
 * unit, so those without an error of their own get no result and must run again.
 */
export async function runTogether(stage: Command, units: readonly Unit[], tools: Toolchain): Promise<Map<Unit, Run>> {
  const { errors, actions, applied, printed } = await execute(stage, units, tools);
  const errorsOf = (unit: Unit): Diagnostic[] => errors.filter((error) => units.length === 1 || concerns(error, unit));
  if (errors.some((error) => !units.some((unit) => errorsOf(unit).includes(error)))) {
    if (applied) throw new Error(`Terraform failed for a whole batch: ${describe(errors)}`);
    const middle = Math.ceil(units.length / 2);
    const first = await runTogether(stage, units.slice(0, middle), tools);
    return new Map([...first, ...(await runTogether(stage, units.slice(middle), tools))]);
  }

  const results = new Map<Unit, Run>();
  for (const unit of units) {
    const own = errorsOf(unit);
    if (errors.length > 0 && !applied && own.length === 0) continue;
    const prefix = unit.ownRoot ? "" : `module.${unit.id}.`;
    results.set(unit, {
      ...(own.length > 0 && { failed: stage === "print" || (stage === "apply" && !applied) ? "plan" : stage }),
      ...(printed !== undefined && { printed }),
      errors: describe(own),
      actions: actions
        .filter(({ address }) => address.startsWith(prefix))
        .map(({ action, address }) => `${action} ${address.slice(prefix.length)}`)
        .sort(),
    });
  }
  return results;
}

function concerns({ address, range, summary, detail }: Diagnostic, { id }: Unit): boolean {
  return [address, range?.filename, summary, detail].some((it) => it?.includes(id));
}

function describe(errors: readonly Diagnostic[]): string {
  return errors.map(({ summary, detail }) => `${summary}: ${detail}`.replace(/\s+/g, " ").trim()).join("\n");
}

async function execute(stage: Command, units: readonly Unit[], tools: Toolchain): Promise<Output> {
  const cwd = await mkdtemp(join(tools.workspace, "root-"));
  const run = units[0]?.run ?? {};
  const binary = join(programsOf("terraform", tools.terraform), "terraform");
  const [program = binary, ...wrapping] = run.terragrunt ? terragruntCommand(binary) : [];
  const terraform = async (args: readonly string[]): Promise<{ stdout: string; crash?: Diagnostic }> => {
    // Nothing is inherited, so no setting can point the provider at another cluster.
    const env = {
      HOME: cwd,
      TMPDIR: tools.workspace,
      TF_CLI_CONFIG_FILE: join(cwd, ".terraformrc"),
      KUBE_CONFIG_PATH: tools.kubeconfig,
      KUBECONFIG: tools.kubeconfig,
      CHECKPOINT_DISABLE: "1",
      GOGC: "400",
      ...(run.workspace && { TF_WORKSPACE: run.workspace }),
    };
    const { exit, stop } = start(program, [...wrapping, ...args], { cwd: join(cwd, run.directory ?? ""), env });
    const timer = setTimeout(stop, runLimitMinutes * 60_000);
    const { code, stdout, stderr } = await exit.finally(() => clearTimeout(timer));
    if (code === null) throw new Error(`terraform ${args[0]} did not end within ${runLimitMinutes} minutes`);
    return {
      stdout,
      ...(code !== 0 && { crash: { severity: "error", summary: `terraform ${args[0]}`, detail: stderr } }),
    };
  };

  await writeRoot(cwd, units, tools);
  const modules = await terraform(["get", "-no-color"]);
  const { stdout, crash } = modules.crash
    ? { ...modules, stdout: "" }
    : await terraform([...commands[stage], ...(stage === "validate" ? [] : flagsFor(run, cwd))]);
  const output =
    stage === "validate"
      ? readValidation(stdout)
      : { ...readLog(stdout), ...(stage === "print" && { printed: stdout }) };
  if (stage === "apply" && (output.applied || !crash)) await readState(cwd, units);
  await rm(cwd, { recursive: true });
  return crash && output.errors.length === 0 ? { ...output, errors: [crash] } : output;
}

export function terragruntCommand(terraform: string): string[] {
  const terragrunt = join(programsOf("terragrunt", terragruntVersion), "terragrunt");
  return [
    terragrunt,
    "run",
    "--tf-path",
    terraform,
    "--no-auto-init",
    "--tf-forward-stdout",
    "--non-interactive",
    "--",
  ];
}

/** The state lies at the top, wherever and in whichever workspace Terraform runs. */
function flagsFor({ varFiles = [], variables = {} }: RunSettings, top: string): string[] {
  return [
    `-state=${join(top, "terraform.tfstate")}`,
    ...varFiles.map((path) => `-var-file=${join(top, path)}`),
    ...Object.entries(variables).map(([name, value]) => `-var=${name}=${value}`),
  ];
}

/** Settings under which Terraform needs no `init`, and no command takes a checksum of a provider. */
export function terraformrcFor({ provider, helm }: Pick<Toolchain, "provider" | "helm">): string {
  const builds = {
    "hashicorp/kubernetes": programsOf("terraform-provider-kubernetes", provider),
    ...(helm && {
      "hashicorp/helm": programsOf("terraform-provider-helm", helm),
      // The build is alekc's. Under this name a fixture need not declare it.
      "hashicorp/kubectl": programsOf("terraform-provider-kubectl", kubectlProviderVersion),
    }),
  };
  const overrides = Object.entries(builds).map(([name, path]) => `"${name}" = ${JSON.stringify(path)}`);
  return `provider_installation {\n dev_overrides {\n ${overrides.join("\n")}\n }\n}\n`;
}

async function writeRoot(cwd: string, units: readonly Unit[], tools: Toolchain): Promise<void> {
  const resources = units.flatMap(({ state }) => state);
  await writeTexts(cwd, {
    ".terraformrc": terraformrcFor(tools),
    "terraform.tfstate": JSON.stringify({
      version: 4,
      terraform_version: "1.0.0",
      serial: 1,
      lineage: "lab",
      resources,
    }),
    "lab.tf": units.map(({ id, ownRoot }) => (ownRoot ? "" : `module "${id}" {\n source = "./${id}"\n}\n`)).join(""),
  });
  for (const { id, ownRoot, files } of units)
    await writeTexts(ownRoot ? cwd : join(cwd, id), { "lab.tf": "", ...files });
}

async function readState(cwd: string, units: readonly Unit[]): Promise<void> {
  const { resources }: { resources: KubeObject[] } = JSON.parse(await readFile(join(cwd, "terraform.tfstate"), "utf8"));
  for (const unit of units) {
    unit.state = resources.filter(({ module }) => unit.ownRoot || module.split(".")[1] === unit.id);
  }
}

function readValidation(stdout: string): Output {
  const diagnostics: Diagnostic[] = stdout ? JSON.parse(stdout).diagnostics : [];
  return { errors: diagnostics.filter(({ severity }) => severity === "error"), actions: [], applied: false };
}

function readLog(stdout: string): Output {
  const events: KubeObject[] = stdout.split("\n").flatMap((line) => (line.startsWith("{") ? [JSON.parse(line)] : []));
  return {
    errors: events.flatMap(({ diagnostic }) => (diagnostic?.severity === "error" ? [diagnostic] : [])),
    actions: events
      .filter(({ type, change }) => type === "planned_change" && change.action !== "read")
      .map(({ change }) => ({ action: change.action, address: change.resource.addr })),
    applied: events.some(({ type, hook }) => type === "apply_start" && hook.action !== "read"),
  };
}
