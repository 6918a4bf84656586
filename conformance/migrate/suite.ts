import { mkdtemp } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { setTimeout } from "node:timers/promises";
import scenarios from "../../fixtures/migrate/scenarios.ts";
import { messageOf } from "../../src/errors.ts";
import { groupBy } from "../../src/group-by.ts";
import { buildCli } from "../fixes.ts";
import type { Api } from "../lab/api.ts";
import { startCluster } from "../lab/cluster.ts";
import { install, programsOf } from "../lab/packages.ts";
import { deleteAtExit } from "../lab/processes.ts";
import { defaults, etcdVersion, kubernetesBuilds, openTofuVersion, terragruntVersion } from "../versions.ts";
import type { Scenario } from "./scenario.ts";
import { tryMigration } from "./trial.ts";

const TERRAFORM = ["terraform", defaults.terraform, "terraform"] as const;
const TOOLCHAINS = [
  { tool: TERRAFORM, provider: defaults.newest },
  { tool: TERRAFORM, provider: "2.38.0" },
  { tool: ["terraform", "1.7.5", "terraform"], provider: "2.38.0" },
  { tool: ["opentofu", openTofuVersion, "tofu"], provider: defaults.newest },
  { tool: ["opentofu", openTofuVersion, "tofu"], provider: "2.38.0" },
] as const;

/** Runs `kubesnag migrate` on live environments. Gives the number of trials that failed. */
export async function proveMigrations(onlyDefaults: boolean, names: readonly string[] | undefined): Promise<number> {
  const trials = Object.entries<Scenario>(scenarios)
    .filter(([, { kubernetes }]) => !onlyDefaults || !kubernetes)
    .flatMap(([name, scenario]) =>
      TOOLCHAINS.slice(0, onlyDefaults ? 1 : undefined).map((it) => ({
        ...it,
        scenario,
        title: `${name} [${it.tool[0]} ${it.tool[1]}, from ${it.provider}]`,
      })),
    )
    .filter(({ title }) => names?.some((it) => title.includes(it)) ?? true);
  const workspace = await mkdtemp(join(tmpdir(), "kubesnag-migrate-"));
  deleteAtExit(workspace);
  await Promise.all([buildCli(), install("etcd", etcdVersion), install("terragrunt", terragruntVersion)]);
  await install("terraform-provider-kubernetes", defaults.newest);
  let failed = 0;
  for (const [release, group] of groupBy(trials, ({ scenario }) => scenario.kubernetes ?? defaults.kubernetes)) {
    const build = kubernetesBuilds[release] as string;
    await install("kubernetes-server", build);
    const cluster = await startCluster(build, workspace);
    const stopped = new AbortController();
    const kubelet = runAllPods(cluster.api, stopped.signal);
    for (const [index, { scenario, tool, provider, title }] of group.entries()) {
      const [name, version, program] = tool;
      await Promise.all([install(name, version), install("terraform-provider-kubernetes", provider)]);
      const tools = { binary: join(programsOf(name, version), program), provider };
      const failure = await tryMigration(scenario, tools, `trial${index}`, cluster, workspace).then(
        () => undefined,
        messageOf,
      );
      console.log(
        failure === undefined
          ? `ok    migrate: ${title}`
          : `FAIL  migrate: ${title}\n      ${failure.replaceAll("\n", "\n      ")}`,
      );
      if (failure !== undefined) failed += 1;
    }
    stopped.abort();
    await kubelet;
    cluster.stop();
  }
  console.log(`${trials.length - failed} of ${trials.length} migrations hold`);
  return failed;
}

/** The provider waits for a Pod to run, and the lab has no kubelet. */
async function runAllPods(api: Api, signal: AbortSignal): Promise<void> {
  while (!signal.aborted) {
    const { items } = await api.send("GET", "/api/v1/pods?fieldSelector=status.phase=Pending,metadata.name=single");
    for (const { metadata } of items)
      await api.send("PATCH", `/api/v1/namespaces/${metadata.namespace}/pods/single/status`, {
        status: { phase: "Running" },
      });
    await setTimeout(500);
  }
}
