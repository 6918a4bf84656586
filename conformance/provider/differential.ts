import { mkdtemp } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { schemasOf } from "../../scripts/generate/provider-schema.ts";
import { InputError } from "../../src/errors.ts";
import { groupBy } from "../../src/group-by.ts";
import type { Api } from "../lab/api.ts";
import { startCluster } from "../lab/cluster.ts";
import { install } from "../lab/packages.ts";
import { deleteAtExit } from "../lab/processes.ts";
import { shuffled } from "../random.ts";
import { defaults, etcdVersion, kubernetesBuilds } from "../versions.ts";
import { type Judgement, judge } from "./judge.ts";
import type { Observation } from "./observation.ts";
import { observe } from "./observe.ts";
import { Session } from "./session.ts";
import type { Lab } from "./specimen.ts";
import { type Subject, subjectsOf } from "./subjects.ts";

export interface ProviderRun {
  readonly version: string;
  readonly seed: number;
  /** How many arguments and blocks are tried. */
  readonly fields: number;
  /** Texts of which a field's resource type and path must hold one. */
  readonly names?: readonly string[] | undefined;
}

type Trial = Observation & Judgement;

const PROVIDERS_AT_ONCE = 3;

/** Compares the behaviour tables with what the provider does with each field. True if they never disagree. */
export async function compareWithProvider({ version, seed, fields, names = [""] }: ProviderRun): Promise<boolean> {
  const build = kubernetesBuilds[defaults.kubernetes] as string;
  await Promise.all([
    install("etcd", etcdVersion),
    install("kubernetes-server", build),
    install("terraform-provider-kubernetes", version),
  ]);
  const schemas = await schemasOf(version);
  const named = subjectsOf(schemas).filter(({ type, path }) =>
    names.some((name) => [type, ...path].join(".").includes(name)),
  );
  const subjects = shuffled(named, seed).slice(0, fields);
  if (subjects.length === 0) throw new InputError("no argument or block matches");
  const workspace = await mkdtemp(join(tmpdir(), "kubesnag-provider-"));
  deleteAtExit(workspace);
  const { api, kubeconfig, stop } = await startCluster(build, workspace);
  const sessions = Array.from(
    { length: PROVIDERS_AT_ONCE },
    () => new Session({ version, kubeconfig, workspace }, schemas),
  );
  const labs = sessions.map((session) => ({ api, session }));
  const trials: Trial[] = [];
  const work = async (lab: Lab, queue: Iterable<Subject>): Promise<void> => {
    for (const subject of queue) {
      for (const observation of await observe(lab, subject)) {
        const trial = { ...observation, ...(await judge(observation, schemas[subject.type]?.block ?? {}, version)) };
        trials.push(trial);
        if (disagrees(trial)) console.log(lineOf(trial));
      }
    }
  };
  try {
    await createWhatPodsName(api);
    // Pods go first, as a quota, limit range or default class of another subject would be applied to them.
    for (const isPod of [true, false]) {
      const queue = subjects.filter(({ type }) => (type === "kubernetes_pod_v1") === isPod).values();
      await Promise.all(labs.map((lab) => work(lab, queue)));
    }
  } finally {
    for (const session of sessions) session.stop();
    stop();
  }
  console.log(`Provider ${version}, seed ${seed}, ${subjects.length} fields, ${trials.length} steps:`);
  for (const [outcome, same] of groupBy(trials, (it) => it.outcome)) {
    const verdicts = Array.from(
      groupBy(same, (it) => it.verdict),
      ([verdict, all]) => `${all.length} ${verdict}`,
    );
    console.log(`  ${outcome}: ${verdicts.join(", ")}`);
  }
  return !trials.some(disagrees);
}

async function createWhatPodsName(api: Api): Promise<void> {
  for (const metadata of [{ name: "one" }, { name: "two" }]) {
    await api.send("POST", "/api/v1/namespaces/default/serviceaccounts", { metadata });
    await api.send("POST", "/apis/scheduling.k8s.io/v1/priorityclasses", { metadata, value: 1 });
    await api.send("POST", "/apis/node.k8s.io/v1/runtimeclasses", { metadata, handler: "runc" });
  }
}

function disagrees({ verdict }: Trial): boolean {
  return verdict === "missed" || verdict === "false alarm";
}

function lineOf({ verdict, type, path, step, outcome, detail, said, head }: Trial): string {
  return [
    `${verdict === "missed" ? "missed" : "FALSE "}  ${type}.${path} [${step}]`,
    `${outcome} ${detail.slice(0, 300)}; kubesnag: ${said.join(", ") || "nothing"}`,
    JSON.stringify(head),
  ].join("\n        ");
}
