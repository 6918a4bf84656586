import { parseAllDocuments } from "yaml";
import type { Texts } from "./cases.ts";
import type { KubeObject, Live, Run } from "./kit/fixture.ts";
import { type Api, ApiError, orMissing } from "./lab/api.ts";
import { eventually } from "./lab/eventually.ts";
import { differences } from "./live.ts";

const settleSeconds = 45;

/** Gives `demo`, wherever it stands, a name that no other trial has. */
export function isolate(source: string, id: string): string {
  return source.replace(/\bdemo\b/g, id);
}

/** One trial's namespace, which its fixture knows as `demo`. */
export class Namespace {
  constructor(
    private readonly api: Api,
    readonly id: string,
  ) {}

  async open(): Promise<void> {
    await this.create({ apiVersion: "v1", kind: "Namespace", metadata: { name: "demo" } });
    // Pods are refused until a controller has added the account.
    await this.expect({ "ServiceAccount/default": {} });
  }

  async get(reference: string): Promise<KubeObject | undefined> {
    return orMissing(this.send("GET", await this.path(reference)));
  }

  async list(kind: string): Promise<KubeObject[]> {
    return (await this.send("GET", await this.path(kind))).items;
  }

  async create(object: KubeObject): Promise<KubeObject> {
    return this.send("POST", await this.collectionOf(object), object);
  }

  async patch(reference: string, patch: KubeObject, { subresource = "", manager = "kubectl" } = {}): Promise<void> {
    const path = [await this.path(reference), subresource].filter(Boolean).join("/");
    await this.send("PATCH", `${path}?fieldManager=${manager}`, patch);
  }

  async delete(reference: string): Promise<void> {
    await this.send("DELETE", await this.path(reference), { propagationPolicy: "Background" });
  }

  async expect(live: Live): Promise<void> {
    await eventually(settleSeconds, async () => {
      const found = await differences(this, live);
      if (found.length > 0) throw new Error(found.join("; "));
    });
  }

  /** Creates or replaces every object in the YAML files, for fixtures without Terraform. */
  protected async applyYaml(files: Texts): Promise<Run> {
    const objects: KubeObject[] = Object.entries(files)
      .filter(([path]) => /\.ya?ml$/.test(path))
      .flatMap(([, source]) => parseAllDocuments(source, { version: "1.1" }).map((document) => document.toJS()));
    const errors: string[] = [];
    for (const object of objects.filter(Boolean)) {
      try {
        const path = `${await this.collectionOf(object)}/${object.metadata.name}`;
        await ((await orMissing(this.send("GET", path))) ? this.send("PUT", path, object) : this.create(object));
      } catch (error) {
        if (!(error instanceof ApiError)) throw error;
        errors.push(error.message);
      }
    }
    return { ...(errors.length > 0 && { failed: "apply" }), errors: errors.join("\n"), actions: [] };
  }

  protected reveal<Value>(value: Value): Value {
    return JSON.parse(JSON.stringify(value).replaceAll(this.id, "demo"));
  }

  private collectionOf({ kind, apiVersion, metadata }: KubeObject): Promise<string> {
    return this.api.path({ kind, apiVersion: isolate(apiVersion, this.id), namespace: metadata.namespace ?? "demo" });
  }

  private path(reference: string): Promise<string> {
    const [kind = "", ...rest] = reference.split("/");
    return this.api.path({ kind, name: rest.at(-1) ?? "", namespace: rest.at(-2) ?? "demo" });
  }

  private async send(method: string, path: string, body?: KubeObject): Promise<KubeObject> {
    const isolated = body && JSON.parse(isolate(JSON.stringify(body), this.id));
    return this.reveal(await this.api.send(method, isolate(path, this.id), isolated));
  }
}
