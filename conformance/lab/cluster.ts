import { generateKeyPairSync, randomUUID } from "node:crypto";
import { once } from "node:events";
import { mkdtemp, readFile, writeFile } from "node:fs/promises";
import { type AddressInfo, createServer } from "node:net";
import { join } from "node:path";
import { etcdVersion } from "../versions.ts";
import { Api } from "./api.ts";
import { eventually } from "./eventually.ts";
import { programsOf } from "./packages.ts";
import { type Started, start } from "./processes.ts";

export interface Cluster {
  readonly api: Api;
  readonly kubeconfig: string;
  stop(): void;
}

/** A control plane on loopback. Objects are validated, defaulted and garbage-collected, but no Pod runs. */
export async function startCluster(build: string, workspace: string): Promise<Cluster> {
  const cwd = await mkdtemp(join(workspace, "cluster-"));
  const [port, ...etcdPorts] = await freePorts(3);
  const [store, peer] = etcdPorts.map((it) => `http://127.0.0.1:${it}`);
  const server = `https://127.0.0.1:${port}`;
  const token = randomUUID();
  const kubeconfig = join(cwd, "kubeconfig");
  const certificate = join(cwd, "apiserver.crt");
  const { privateKey } = generateKeyPairSync("rsa", { modulusLength: 2048 });
  await writeFile(join(cwd, "accounts.key"), privateKey.export({ type: "pkcs1", format: "pem" }));
  await writeFile(join(cwd, "tokens.csv"), `${token},admin,admin,system:masters\n`);
  await writeFile(kubeconfig, kubeconfigFor(server, token, certificate));

  const servers: Started[] = [];
  const launch = (folder: string, program: string, flags: Record<string, unknown>): void => {
    const args = Object.entries(flags).map(([flag, value]) => `--${flag}=${value}`);
    servers.push(start(join(folder, program), args, { cwd, env: { GOGC: "300" } }));
  };
  const whileRunning = <Result>(attempt: () => Promise<Result>): Promise<Result> =>
    Promise.race([eventually(180, attempt), ...servers.map((it) => failOnExit(it, build))]);
  const kubernetes = programsOf("kubernetes-server", build);

  launch(programsOf("etcd", etcdVersion), "etcd", {
    "data-dir": "data",
    "unsafe-no-fsync": true,
    "listen-client-urls": store,
    "advertise-client-urls": store,
    "listen-peer-urls": peer,
    "initial-advertise-peer-urls": peer,
    "initial-cluster": `default=${peer}`,
  });
  launch(kubernetes, "kube-apiserver", {
    "etcd-servers": store,
    "bind-address": "127.0.0.1",
    "advertise-address": "127.0.0.1",
    "secure-port": port,
    "cert-dir": ".",
    "token-auth-file": "tokens.csv",
    "authorization-mode": "RBAC",
    "endpoint-reconciler-type": "none",
    "service-cluster-ip-range": "10.96.0.0/16",
    "service-account-issuer": "lab",
    "service-account-key-file": "accounts.key",
    "service-account-signing-key-file": "accounts.key",
    "allow-privileged": true,
  });
  const api = await whileRunning(async () => {
    const candidate = new Api(server, token, await readFile(certificate, "utf8"));
    await candidate.send("GET", "/readyz");
    return candidate;
  });
  launch(kubernetes, "kube-controller-manager", {
    kubeconfig,
    "leader-elect": false,
    "bind-address": "127.0.0.1",
    "secure-port": 0,
    "service-account-private-key-file": "accounts.key",
    "kube-api-qps": 200,
    "kube-api-burst": 400,
  });
  await whileRunning(() => api.send("GET", "/api/v1/namespaces/default/serviceaccounts/default"));

  return {
    api,
    kubeconfig,
    stop() {
      for (const it of servers) it.stop();
    },
  };
}

async function failOnExit({ exit }: Started, build: string): Promise<never> {
  const { stderr } = await exit;
  throw new Error(`Kubernetes ${build} did not start: ${stderr.trim().split("\n").at(-1)}`);
}

function kubeconfigFor(server: string, token: string, certificate: string): string {
  return JSON.stringify({
    apiVersion: "v1",
    kind: "Config",
    "current-context": "lab",
    contexts: [{ name: "lab", context: { cluster: "lab", user: "lab" } }],
    clusters: [{ name: "lab", cluster: { server, "certificate-authority": certificate } }],
    users: [{ name: "lab", user: { token } }],
  });
}

async function freePorts(count: number): Promise<number[]> {
  const listeners = Array.from({ length: count }, () => createServer().listen(0, "127.0.0.1"));
  await Promise.all(listeners.map((listener) => once(listener, "listening")));
  const ports = listeners.map((listener) => (listener.address() as AddressInfo).port);
  await Promise.all(listeners.map((listener) => once(listener.close(), "close")));
  return ports;
}
