import { readFile } from "node:fs/promises";
import { get } from "node:https";
import type { KubeObject } from "../../conformance/kit/fixture.ts";
import { type Cluster, startCluster } from "../../conformance/lab/cluster.ts";
import { install } from "../../conformance/lab/packages.ts";
import { etcdVersion } from "../../conformance/versions.ts";
import { dumpOf } from "./cache.ts";

export interface ServedKind {
  readonly apiVersion: string;
  readonly kind: string;
  readonly namespaced: boolean;
  /** The server's deprecation warning, which names the release that removes the version. */
  readonly warning?: string;
}

/** A schema of the OpenAPI v2 document. */
export interface Definition {
  readonly $ref?: string;
  readonly type?: string;
  readonly format?: string;
  readonly enum?: readonly string[];
  readonly "x-kubernetes-list-type"?: string;
  readonly "x-kubernetes-list-map-keys"?: readonly string[];
  readonly items?: Definition;
  readonly additionalProperties?: Definition;
  readonly properties?: Readonly<Record<string, Definition>>;
  readonly "x-kubernetes-group-version-kind"?: readonly { group: string; version: string; kind: string }[];
}

export interface Server {
  readonly kinds: readonly ServedKind[];
  readonly definitions: Readonly<Record<string, Definition>>;
}

/** What a build serves with its default flags. */
export function serverOf(build: string): Promise<Server> {
  return dumpOf("kubernetes-server", build, async (workspace) => {
    await install("etcd", etcdVersion);
    const cluster = await startCluster(build, workspace);
    try {
      const { definitions } = await cluster.api.send("GET", "/openapi/v2");
      return { kinds: await discover(cluster), definitions };
    } finally {
      cluster.stop();
    }
  });
}

async function discover(cluster: Cluster): Promise<ServedKind[]> {
  const { groups } = await cluster.api.send("GET", "/apis");
  const versions: KubeObject[] = groups.flatMap((group: KubeObject) => group.versions);
  const kinds: ServedKind[] = [];
  for (const prefix of ["/api/v1", ...versions.map(({ groupVersion }) => `/apis/${groupVersion}`)]) {
    const { groupVersion: apiVersion, resources } = await cluster.api.send("GET", prefix);
    for (const { kind, name, namespaced, verbs } of resources) {
      if (name.includes("/") || !verbs.includes("patch")) continue;
      kinds.push({ apiVersion, kind, namespaced, warning: await warningAt(cluster, `${prefix}/${name}?limit=1`) });
    }
  }
  return kinds;
}

async function warningAt({ kubeconfig }: Cluster, path: string): Promise<string | undefined> {
  const { clusters, users } = JSON.parse(await readFile(kubeconfig, "utf8"));
  const { server, "certificate-authority": certificate } = clusters[0].cluster;
  const options = { ca: await readFile(certificate), headers: { authorization: `Bearer ${users[0].user.token}` } };
  return new Promise((resolve, reject) => {
    get(server + path, options, (response) => resolve(response.resume().headers.warning)).on("error", reject);
  });
}
