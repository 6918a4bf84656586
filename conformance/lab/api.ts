import { Agent, request } from "node:https";
import { json } from "node:stream/consumers";
import type { KubeObject } from "../kit/fixture.ts";

export class ApiError extends Error {
  constructor(
    readonly status: number,
    message: string,
  ) {
    super(message);
  }
}

interface Served {
  readonly apiVersion: string;
  readonly plural: string;
  readonly namespaced: boolean;
}

export interface Target {
  readonly kind: string;
  /** Defaults to the version that the server prefers. */
  readonly apiVersion?: string;
  readonly namespace: string;
  readonly name?: string | undefined;
}

/** The API server of a lab cluster. */
export class Api {
  private readonly agent: Agent;
  private served: Promise<Map<string, Served[]>> | undefined;

  constructor(
    private readonly server: string,
    private readonly token: string,
    ca: string,
  ) {
    this.agent = new Agent({ ca, keepAlive: true, maxSockets: 8 });
  }

  send(
    method: string,
    path: string,
    body?: KubeObject,
    patchType = "application/merge-patch+json",
  ): Promise<KubeObject> {
    const headers = {
      authorization: `Bearer ${this.token}`,
      "content-type": method === "PATCH" ? patchType : "application/json",
      "content-length": Buffer.byteLength(JSON.stringify(body) ?? ""),
      "user-agent": "kubectl",
    };
    return new Promise((resolve, reject) => {
      request(this.server + path, { method, headers, agent: this.agent }, async (response) => {
        const answer = (await json(response).catch(() => ({}))) as KubeObject;
        const status = response.statusCode ?? 0;
        if (status < 300) resolve(answer);
        else reject(new ApiError(status, answer.message ?? `${method} ${path}: ${status}`));
      })
        .on("error", reject)
        .end(JSON.stringify(body));
    });
  }

  async path({ kind, apiVersion, namespace, name }: Target): Promise<string> {
    const find = async (): Promise<Served | undefined> =>
      (await this.served)?.get(kind)?.find((served) => served.apiVersion === (apiVersion ?? served.apiVersion));
    let served = await find();
    if (!served) {
      // A fixture may have just defined the kind.
      this.served = this.discover();
      served = await find();
    }
    if (!served) throw new ApiError(400, `no matches for kind "${kind}" in version "${apiVersion ?? "any"}"`);
    const scope = served.namespaced ? `/namespaces/${namespace}` : "";
    return `${prefix(served.apiVersion)}${scope}/${served.plural}${name ? `/${name}` : ""}`;
  }

  private async discover(): Promise<Map<string, Served[]>> {
    const { groups } = await this.send("GET", "/apis");
    const versions: string[] = groups.flatMap((group: KubeObject) =>
      group.versions.map((it: KubeObject) => it.groupVersion),
    );
    // `extensions` comes first in old clusters, with the oldest form of each kind.
    const ordered = [
      "v1",
      ...versions.sort((a, b) => Number(a.startsWith("extensions")) - Number(b.startsWith("extensions"))),
    ];
    const lists = await Promise.all(ordered.map((version) => orMissing(this.send("GET", prefix(version)))));
    const kinds = new Map<string, Served[]>();
    for (const list of lists) {
      for (const { kind, name, namespaced } of list?.resources ?? []) {
        if (name.includes("/")) continue;
        kinds.set(kind, [...(kinds.get(kind) ?? []), { apiVersion: list?.groupVersion, plural: name, namespaced }]);
      }
    }
    return kinds;
  }
}

function prefix(apiVersion: string): string {
  return apiVersion === "v1" ? "/api/v1" : `/apis/${apiVersion}`;
}

export async function orMissing(answer: Promise<KubeObject>): Promise<KubeObject | undefined> {
  try {
    return await answer;
  } catch (error) {
    if (error instanceof ApiError && error.status === 404) return undefined;
    throw error;
  }
}
