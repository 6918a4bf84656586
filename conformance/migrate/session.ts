import { readFile, writeFile } from "node:fs/promises";
import { join } from "node:path";
import type { KubeObject } from "../kit/fixture.ts";
import { run } from "../lab/processes.ts";
import { terraformrcFor, terragruntCommand } from "../lab/terraform.ts";
import type { Place } from "./scenario.ts";

export interface Log {
  /** Such as `import kubernetes_secret_v1.app`. An import with an update is an `update`. */
  readonly actions: readonly string[];
  readonly imports: number;
  readonly warnings: readonly string[];
}

/** One environment of a tree, with a state of its own outside the tree. */
export class Session {
  constructor(
    private readonly binary: string,
    private readonly tree: string,
    private readonly place: Place,
    private readonly home: string,
    private readonly kubeconfig: string,
  ) {}

  async useProvider(version: string): Promise<void> {
    await writeFile(join(this.home, ".terraformrc"), terraformrcFor({ provider: version, helm: undefined }));
    await this.#run("get");
  }

  async perform(command: "plan" | "apply"): Promise<Log> {
    const { varFile } = this.place;
    const flags = [
      `-state=${this.#state}`,
      ...(varFile ? [`-var-file=${varFile}`] : []),
      ...(command === "apply" ? ["-auto-approve"] : []),
    ];
    const lines = (await this.#run(command, "-json", "-input=false", "-lock=false", "-parallelism=40", ...flags)).split(
      "\n",
    );
    const events: KubeObject[] = lines.flatMap((line) => (line.startsWith("{") ? [JSON.parse(line)] : []));
    const changes = events.flatMap(({ type, change }) =>
      type === "planned_change" && change.action !== "read" ? change : [],
    );
    return {
      actions: changes.map(({ action, resource }) => `${action} ${resource.addr}`),
      imports: changes.filter(({ importing }) => importing).length,
      warnings: events.flatMap(({ diagnostic }) =>
        diagnostic?.severity === "warning" ? `${diagnostic.summary}: ${diagnostic.detail}` : [],
      ),
    };
  }

  show(): Promise<string> {
    return this.#run("show", "-json", this.#state);
  }

  /** The type and metadata of each Kubernetes object in the state. */
  async objects(): Promise<{ type: string; metadata: KubeObject }[]> {
    const { resources }: { resources: KubeObject[] } = JSON.parse(await readFile(this.#state, "utf8"));
    return resources
      .filter(({ mode, type }) => mode === "managed" && type.startsWith("kubernetes_"))
      .flatMap(({ type, instances }) =>
        instances.map(({ attributes }: KubeObject) => ({ type, metadata: attributes.metadata[0] })),
      );
  }

  get #state(): string {
    return join(this.home, "terraform.tfstate");
  }

  async #run(...args: string[]): Promise<string> {
    const [program = this.binary, ...wrapping] = this.place.terragrunt ? terragruntCommand(this.binary) : [];
    // Nothing is inherited, so no setting can point the provider at another cluster.
    const env = {
      HOME: this.home,
      TF_CLI_CONFIG_FILE: join(this.home, ".terraformrc"),
      TF_DATA_DIR: join(this.home, "data"),
      KUBE_CONFIG_PATH: this.kubeconfig,
      CHECKPOINT_DISABLE: "1",
      GOGC: "400",
    };
    const { code, stdout, stderr } = await run(program, [...wrapping, ...args], {
      cwd: join(this.tree, this.place.directory ?? ""),
      env,
    });
    const errors = stdout
      .split("\n")
      .filter((it) => it.includes('"@level":"error"'))
      .map((it) => JSON.parse(it).diagnostic);
    if (code === 0) return stdout;
    throw new Error(
      `${args[0]} failed: ${errors.map((it) => `${it?.summary}: ${it?.detail} ${it?.snippet?.code ?? ""}`).join("\n") || stderr}`,
    );
  }
}
