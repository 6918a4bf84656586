import { isDeepStrictEqual } from "node:util";
import type { Block, ResourceSchemas } from "../../scripts/generate/provider-schema.ts";
import { type Answer, type Launch, type Packed, Panic, Plugin } from "./plugin.ts";
import { type Body, completed, differingPaths, pack, unpack, valueAt } from "./values.ts";

export interface State {
  readonly state: Packed;
  readonly private?: Uint8Array;
}

export interface Plan {
  readonly action: "none" | "create" | "update" | "replace";
  /** The paths in the state that it changes, or that force the replacement. */
  readonly paths: readonly string[];
  apply(): Promise<State>;
}

export const NO_STATE: State = { state: pack(null) };

/** Every argument of the `provider` block is left out, so it finds the cluster by the environment. */
const PROVIDER_ARGUMENTS = `host username password insecure tls_server_name client_certificate client_key
  cluster_ca_certificate config_paths config_path config_context config_context_auth_info config_context_cluster token
  proxy_url ignore_annotations ignore_labels`;

/** The lab keeps all that a program prints, and the provider logs each object. */
const CALLS_PER_PROCESS = 2000;

/** Validates, plans, applies and refreshes single resources. A provider that has panicked is started again. */
export class Session {
  private plugin: Plugin | undefined;
  private calls = 0;

  constructor(
    private readonly launch: Launch,
    private readonly schemas: ResourceSchemas,
  ) {}

  async validate(type: string, body: Body): Promise<void> {
    await this.call("Validate", { type, config: pack(completed(this.schemaOf(type), body)) });
  }

  async plan(type: string, body: Body, prior: State): Promise<Plan> {
    const [schema, before] = [this.schemaOf(type), unpack(prior.state)];
    const request = { type, prior: prior.state, config: pack(completed(schema, body)) };
    const next = pack(completed(schema, body, before ?? undefined));
    const planned = await this.call("Plan", { ...request, next, private: prior.private });
    const apply = (): Promise<State> =>
      this.call("Apply", { ...request, next: planned.state, private: planned.private });
    if (!before) return { action: "create", paths: [], apply };

    const after = unpack(planned.state);
    const forcing = planned.replacing
      .map(({ steps }) => steps.map(({ name, key, index }) => name ?? key ?? index ?? 0))
      .filter((path) => path[0] !== "id" && !isDeepStrictEqual(valueAt(before, path), valueAt(after, path)));
    if (forcing.length > 0) return { action: "replace", paths: forcing.map((path) => path.join(".")), apply };
    const paths = differingPaths(before, after);
    return { action: paths.length > 0 ? "update" : "none", paths, apply };
  }

  refresh(type: string, prior: State): Promise<State> {
    return this.call("Read", { type, prior: prior.state, private: prior.private });
  }

  stop(): void {
    this.plugin?.stop();
    this.plugin = undefined;
  }

  private schemaOf(type: string): Block {
    return this.schemas[type]?.block ?? {};
  }

  private async call(...[name, request]: Parameters<Plugin["call"]>): Promise<Answer> {
    if (++this.calls % CALLS_PER_PROCESS === 0) this.stop();
    this.plugin ??= await this.configured();
    try {
      return await this.plugin.call(name, request);
    } catch (error) {
      if (error instanceof Panic) this.stop();
      throw error;
    }
  }

  private async configured(): Promise<Plugin> {
    const plugin = await Plugin.start(this.launch);
    const unset = Object.fromEntries(PROVIDER_ARGUMENTS.split(/\s+/).map((name) => [name, null]));
    await plugin.call("Configure", {
      terraformVersion: "1.15.5",
      config: pack({ ...unset, exec: [], experiments: [] }),
    });
    return plugin;
  }
}
