import { readdirSync, readFileSync } from "node:fs";
import { mkdtemp } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { parseAllDocuments, stringify } from "yaml";
import { builtInKind } from "../../src/kubernetes/kinds.ts";
import type { KubeObject } from "../kit/fixture.ts";
import type { Api } from "../lab/api.ts";
import { startCluster } from "../lab/cluster.ts";
import { eventually } from "../lab/eventually.ts";
import { install } from "../lab/packages.ts";
import { deleteAtExit } from "../lab/processes.ts";
import { shuffled } from "../random.ts";
import { etcdVersion, kubernetesBuilds } from "../versions.ts";
import type { Edit } from "./edits.ts";
import { editsOf } from "./edits.ts";
import type { Operation } from "./verdicts.ts";
import { apply, ownVerdict, serverVerdict, targetOf } from "./verdicts.ts";

export interface ServerRun {
  readonly seed: number;
  /** How many edits are tried, each as a create and as an update. */
  readonly edits: number;
  /** `X.Y` */
  readonly release: string;
}

interface Tally {
  refused: number;
  reported: number;
  accepted: number;
  falseAlarms: number;
}

const LEAST_REPORTED = 0.99;
const AT_ONCE = 50;

export function ownSamples(): KubeObject[] {
  const folder = new URL("../../fixtures/server/", import.meta.url);
  return readdirSync(folder).flatMap((name) =>
    parseAllDocuments(readFileSync(new URL(name, folder), "utf8")).map((it) => it.toJS()),
  );
}

/** Compares kubesnag with a server-side dry run on small edits of valid objects. True if the targets are met. */
export async function compareWithServer(run: ServerRun, all: readonly KubeObject[] = ownSamples()): Promise<boolean> {
  const build = kubernetesBuilds[run.release] as string;
  await Promise.all([install("etcd", etcdVersion), install("kubernetes-server", build)]);
  const workspace = await mkdtemp(join(tmpdir(), "kubesnag-server-"));
  deleteAtExit(workspace);
  const { api, stop } = await startCluster(build, workspace);
  try {
    const samples = await acceptedOf(api, all);
    const edits = shuffled(editsOf(samples), run.seed).slice(0, run.edits);
    const tally = { refused: 0, reported: 0, accepted: 0, falseAlarms: 0 };
    await compare(api, "create", edits, samples, run, tally);
    await store(api, samples);
    await compare(
      api,
      "update",
      edits.filter((it) => !it.isOfIdentity && !it.isConverted),
      samples,
      run,
      tally,
    );
    const { refused, reported, accepted, falseAlarms } = tally;
    console.log(
      `Kubernetes ${build}, seed ${run.seed}, ${samples.length} objects: ${reported} of ${refused} refusals reported (${((100 * reported) / refused).toFixed(2)}%), and ${falseAlarms} of ${accepted} accepted edits`,
    );
    return reported >= refused * LEAST_REPORTED && falseAlarms === 0;
  } finally {
    stop();
  }
}

const isDefinition = ({ kind }: KubeObject): boolean => kind === "CustomResourceDefinition";

/** An older release lacks some kinds and fields. A custom resource needs its CRD, whose edits are then all updates. */
async function acceptedOf(api: Api, samples: readonly KubeObject[]): Promise<KubeObject[]> {
  await apply(api, { apiVersion: "v1", kind: "Namespace", metadata: { name: "demo" } });
  await eventually(30, () => api.send("GET", "/api/v1/namespaces/demo/serviceaccounts/default"));
  for (const definition of samples.filter(isDefinition)) {
    await apply(api, definition);
    await eventually(30, () => api.path({ kind: definition.spec.names.kind, namespace: "demo" }));
  }
  const accepted: KubeObject[] = [];
  for (const sample of samples) {
    const reason = await serverVerdict(api, "update", sample, sample);
    if (reason === "") accepted.push(sample);
    else console.log(`left out  ${sample.kind} ${sample.metadata.name}: ${reason?.slice(0, 200)}`);
  }
  return accepted;
}

/** Only a claim that is bound may grow. */
async function store(api: Api, samples: readonly KubeObject[]): Promise<void> {
  for (const sample of samples) await apply(api, sample);
  for (const claim of samples.filter(({ kind }) => kind === "PersistentVolumeClaim")) {
    const status = { phase: "Bound", capacity: claim.spec.resources.requests };
    await api.send("PATCH", `${await api.path(targetOf(claim))}/status`, { status });
  }
}

async function compare(
  api: Api,
  operation: Operation,
  edits: readonly Edit[],
  samples: readonly KubeObject[],
  { release }: ServerRun,
  tally: Tally,
): Promise<void> {
  const definitions = {
    "crds.yaml": samples
      .filter(isDefinition)
      .map((it) => stringify(it))
      .join("---\n"),
  };
  const judge = async ({ sample, title, apply: edit }: Edit): Promise<void> => {
    const edited = edit();
    const others = builtInKind(sample.apiVersion, sample.kind) ? {} : definitions;
    const [theirs, ours] = await Promise.all([
      serverVerdict(api, operation, sample, edited),
      ownVerdict(operation, sample, edited, release, others),
    ]);
    if (theirs === undefined) return;
    tally[theirs ? "refused" : "accepted"] += 1;
    if (ours) tally[theirs ? "reported" : "falseAlarms"] += 1;
    if (Boolean(theirs) === Boolean(ours)) return;
    const reason = (theirs || ours).replace(/\s+/g, " ").slice(0, 300);
    console.log(
      `${theirs ? "missed" : "FALSE "}  ${operation} ${sample.kind} ${sample.metadata.name} ${title}\n        ${reason}`,
    );
  };
  for (let start = 0; start < edits.length; start += AT_ONCE)
    await Promise.all(edits.slice(start, start + AT_ONCE).map(judge));
}
