import { mkdtemp } from "node:fs/promises";
import { availableParallelism, tmpdir } from "node:os";
import { join } from "node:path";
import { isDeepStrictEqual } from "node:util";
import { InputError, messageOf } from "../src/errors.ts";
import { groupBy } from "../src/group-by.ts";
import { Bench } from "./bench.ts";
import { type Case, hasFix, type Texts } from "./cases.ts";
import { buildCli, fixWithCli, unformatted } from "./fixes.ts";
import { Batch } from "./lab/batch.ts";
import { type Cluster, startCluster } from "./lab/cluster.ts";
import { install } from "./lab/packages.ts";
import { deleteAtExit } from "./lab/processes.ts";
import { needsOwnRoot, perform, type Trial, trialsOf } from "./trials.ts";
import { defaults, etcdVersion, kubectlProviderVersion, kubernetesBuilds, terragruntVersion } from "./versions.ts";

/** Told of each step that ends, with what went wrong if anything did. */
export type Listener = (of: Case, step: string, failure?: string) => void;

/** A provider sends five manifest requests a second, so several smaller batches end sooner than one large one. */
const batchSize = 80;
const batchesAtOnce = Math.max(4, availableParallelism());

export async function runSuite(cases: readonly Case[], withFixes: boolean, report: Listener): Promise<void> {
  const workspace = await mkdtemp(join(tmpdir(), "kubesnag-lab-"));
  deleteAtExit(workspace);
  await installFor(cases);
  const fixed = withFixes ? await fixAll(cases.filter(hasFix), workspace, report) : new Map<Case, Texts>();
  const trials = cases.flatMap((it) => trialsOf(it, fixed.get(it)));

  let count = 0;
  const runBatch = async (members: readonly Trial[], { api, kubeconfig }: Cluster): Promise<void> => {
    const [{ of }] = members as [Trial];
    const batch = new Batch(members.length, {
      terraform: of.terraform,
      provider: of.provider,
      helm: of.helm,
      kubeconfig,
      workspace,
    });
    const attempts = members.map(async (trial) => {
      const unit = {
        id: `trial${String(++count).padStart(4, "0")}`,
        ownRoot: needsOwnRoot(trial),
        run: trial.of.fixture.run,
        files: {},
        state: [],
      };
      const failure = await perform(trial, new Bench(api, batch, unit)).then(() => undefined, messageOf);
      report(trial.of, trial.name, failure);
      batch.leave();
    });
    await Promise.all(attempts);
  };

  // Much of a small cluster's time is waiting, so they take turns beside the largest.
  const byCluster = [...groupBy(trials, ({ of }) => of.kubernetes).values()].sort((a, b) => b.length - a.length);
  await inParallel(byCluster, 2, async (group) => {
    const cluster = await startCluster(buildOf((group[0] as Trial).of), workspace);
    await inParallel(intoBatches(group), batchesAtOnce, (members) => runBatch(members, cluster));
    cluster.stop();
  });
}

function buildOf({ kubernetes, rule, title }: Case): string {
  const build = kubernetesBuilds[kubernetes];
  if (!build)
    throw new InputError(`${rule}: ${title}: conformance/versions.ts has no build of Kubernetes ${kubernetes}`);
  return build;
}

async function installFor(cases: readonly Case[]): Promise<void> {
  await install("etcd", etcdVersion);
  await install("terraform", defaults.terraform);
  for (const it of cases) {
    await install("kubernetes-server", buildOf(it));
    await install("terraform", it.terraform);
    if (it.fixture.run?.terragrunt) await install("terragrunt", terragruntVersion);
    await install("terraform-provider-kubernetes", it.provider);
    if (it.helm) await install("terraform-provider-helm", it.helm);
    if (it.helm) await install("terraform-provider-kubectl", kubectlProviderVersion);
  }
}

async function fixAll(cases: readonly Case[], workspace: string, report: Listener): Promise<Map<Case, Texts>> {
  const fixed = new Map<Case, Texts>();
  if (cases.length === 0) return fixed;
  await buildCli();
  await inParallel(cases, availableParallelism(), async (it) => {
    try {
      const files = await fixWithCli(it, workspace);
      if (isDeepStrictEqual(files, it.head)) throw new Error("--fix changed nothing");
      fixed.set(it, files);
    } catch (error) {
      report(it, "fix", messageOf(error));
    }
  });

  const tidy = [...fixed].filter(([it]) => !it.fixture.verbatim);
  const untidy = await unformatted(
    tidy.flatMap(([it, files]) => [it.head, files]),
    workspace,
  );
  for (const [index, [it]] of tidy.entries()) {
    if (untidy.has(2 * index)) report(it, "head", "terraform fmt would change the fixture");
    else if (untidy.has(2 * index + 1)) report(it, "fix", "terraform fmt would change the fixed files");
  }
  return fixed;
}

function intoBatches(trials: readonly Trial[]): Trial[][] {
  const shared = trials.filter((trial) => !needsOwnRoot(trial));
  const batches = [...groupBy(shared, ({ of }) => `${of.terraform} ${of.provider} ${of.helm}`).values()].flatMap(
    (group) => {
      const size = Math.ceil(group.length / Math.ceil(group.length / batchSize));
      return Array.from({ length: Math.ceil(group.length / size) }, (_, index) =>
        group.slice(index * size, (index + 1) * size),
      );
    },
  );
  return [...batches.sort((a, b) => b.length - a.length), ...trials.filter(needsOwnRoot).map((trial) => [trial])];
}

async function inParallel<Item>(
  items: readonly Item[],
  limit: number,
  work: (item: Item) => Promise<void>,
): Promise<void> {
  const queue = items.values();
  const worker = async (): Promise<void> => {
    for (const item of queue) await work(item);
  };
  await Promise.all(Array.from({ length: limit }, worker));
}
