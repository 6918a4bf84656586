import { mkdtemp, readdir } from "node:fs/promises";
import { join } from "node:path";
import { setTimeout } from "node:timers/promises";
import { fileURLToPath } from "node:url";
import { Client, credentials, type MethodDefinition } from "@grpc/grpc-js";
import { loadSync } from "@grpc/proto-loader";
import { programsOf } from "../lab/packages.ts";
import { type Started, start } from "../lab/processes.ts";

export interface Packed {
  readonly msgpack: Uint8Array;
}

export interface Answer {
  readonly state: Packed;
  readonly private: Uint8Array;
  readonly replacing: readonly { readonly steps: readonly { name?: string; key?: string; index?: number }[] }[];
  readonly diagnostics: readonly { readonly severity: number; readonly summary: string; readonly detail: string }[];
}

/** The provider died. The message names the function in which it did. */
export class Panic extends Error {}

/** The provider, or the API server behind it, answered with an error. */
export class Refusal extends Error {}

export interface Launch {
  readonly version: string;
  readonly kubeconfig: string;
  readonly workspace: string;
}

/** Each call's name in protocol 5, which provider 2 speaks, and in protocol 6. */
const CALLS = {
  Schema: ["GetSchema", "GetProviderSchema"],
  Configure: ["Configure", "ConfigureProvider"],
  Validate: ["ValidateResourceTypeConfig", "ValidateResourceConfig"],
  Read: ["ReadResource", "ReadResource"],
  Plan: ["PlanResourceChange", "PlanResourceChange"],
  Apply: ["ApplyResourceChange", "ApplyResourceChange"],
} as const;

/** No secret: it only tells a provider that it was not started by hand. */
const HANDSHAKE = "d602bf8f470bc67ca7faa0386276bbdd4330efaf76d1a219cb4d6991ca9872b2";
const ERROR = 1;
const CALL_LIMIT_MS = 30_000;

const { Provider } = loadSync(fileURLToPath(new URL("plugin.proto", import.meta.url)), { arrays: true, longs: Number });
const methods = Provider as Record<keyof typeof CALLS | "Output", MethodDefinition<object, Answer>>;

/** A provider build, called as Terraform calls it, on a socket in the workspace. */
export class Plugin {
  private constructor(
    private readonly process: Started,
    private readonly client: Client,
    private readonly protocol: 5 | 6,
  ) {}

  static async start({ version, kubeconfig, workspace }: Launch): Promise<Plugin> {
    const cwd = await mkdtemp(join(workspace, "plugin-"));
    const folder = programsOf("terraform-provider-kubernetes", version);
    const [program = ""] = await readdir(folder);
    // Nothing is inherited, so no setting can point the provider at another cluster.
    const env = {
      HOME: cwd,
      TMPDIR: cwd,
      KUBE_CONFIG_PATH: kubeconfig,
      TF_PLUGIN_MAGIC_COOKIE: HANDSHAKE,
      PLUGIN_PROTOCOL_VERSIONS: "5,6",
      TF_LOG_SDK: "off",
      GOGC: "800",
    };
    const started = start(join(folder, program), [], { cwd, env });
    const client = new Client(`unix:${await socketIn(cwd)}`, credentials.createInsecure(), {
      "grpc.max_receive_message_length": -1,
      "grpc.initial_reconnect_backoff_ms": 20,
    });
    // A provider blocks once nobody reads the warnings that it forwards.
    const { requestSerialize, responseDeserialize } = methods.Output;
    client
      .makeServerStreamRequest("/plugin.GRPCStdio/StreamStdio", requestSerialize, responseDeserialize, {})
      .on("error", () => undefined)
      .resume();
    return new Plugin(started, client, Number.parseInt(version, 10) < 3 ? 5 : 6);
  }

  async call(name: keyof typeof CALLS, request: object): Promise<Answer> {
    const path = `/tfplugin${this.protocol}.Provider/${CALLS[name][this.protocol - 5]}`;
    const { requestSerialize, responseDeserialize } = methods[name];
    const options = { deadline: Date.now() + CALL_LIMIT_MS };
    const answer = await new Promise<Answer>((resolve, reject) => {
      this.client.makeUnaryRequest(path, requestSerialize, responseDeserialize, request, options, (error, value) =>
        value ? resolve(value) : reject(error),
      );
    }).catch((error: Error) => this.explain(error));
    const errors = (answer.diagnostics ?? []).filter(({ severity }) => severity === ERROR);
    if (errors.length > 0) throw new Refusal(errors.map((it) => `${it.summary} ${it.detail ?? ""}`.trim()).join("; "));
    return answer;
  }

  stop(): void {
    this.client.close();
    this.process.stop();
  }

  private async explain(error: Error): Promise<never> {
    const ended = await Promise.race([this.process.exit, setTimeout(2000, undefined, { ref: false })]);
    const culprit = ended && /^panic: [\s\S]*?\/kubernetes\.(\w+)/m.exec(ended.stderr)?.[1];
    throw culprit ? new Panic(culprit) : new Refusal(error.message);
  }
}

async function socketIn(folder: string): Promise<string> {
  for (let attempt = 0; attempt < 1500; attempt++) {
    const name = (await readdir(folder)).find((it) => it.startsWith("plugin"));
    if (name) return join(folder, name);
    await setTimeout(20);
  }
  throw new Error("The provider did not start");
}
