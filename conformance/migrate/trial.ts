import assert from "node:assert/strict";
import { mkdtemp, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { kindOfType } from "../../src/providers/kubernetes/spelling.ts";
import type { Cluster } from "../lab/cluster.ts";
import { writeTexts } from "../lab/files.ts";
import { run } from "../lab/processes.ts";
import { isolate } from "../namespace.ts";
import { defaults } from "../versions.ts";
import { filesOf, type Scenario } from "./scenario.ts";
import { Session } from "./session.ts";

const CLI = fileURLToPath(new URL("../../dist/cli.mjs", import.meta.url));

export interface Tools {
  /** Terraform or OpenTofu. */
  readonly binary: string;
  /** The provider that applies the old tree. */
  readonly provider: string;
}

/** Applies the old tree in each environment, migrates it once, applies that, and cleans up. Throws if anything is lost. */
export async function tryMigration(
  scenario: Scenario,
  { binary, provider }: Tools,
  id: string,
  cluster: Cluster,
  workspace: string,
): Promise<void> {
  const tree = await mkdtemp(join(workspace, "tree-"));
  await writeTexts(
    tree,
    Object.fromEntries(Object.entries(filesOf(scenario)).map(([path, text]) => [path, isolate(text, id)])),
  );
  const sessions = await Promise.all(
    scenario.environments.map(
      async (place) => new Session(binary, tree, place, await mkdtemp(join(workspace, "home-")), cluster.kubeconfig),
    ),
  );
  const inEach = <Result>(work: (session: Session, index: number) => Promise<Result>): Promise<Result[]> =>
    Promise.all(sessions.map(work));
  const migrate = async (...flags: string[]): Promise<string> => {
    const { code, stdout, stderr } = await run(process.execPath, [CLI, "migrate", ...flags], {
      cwd: tree,
      env: { PATH: process.env.PATH },
    });
    assert.equal(code, 0, stdout + stderr);
    const format = await run(binary, ["fmt", "-check", "-diff", "-recursive", "-no-color"], {
      cwd: tree,
      env: { PATH: process.env.PATH, CHECKPOINT_DISABLE: "1" },
    });
    assert.equal(format.code, 0, `fmt would change: ${format.stdout}${format.stderr}`);
    return stdout;
  };
  const expectEmptyPlans = (when: string): Promise<unknown> =>
    inEach(async (session) => {
      const { actions, warnings } = await session.perform("plan");
      assert.deepEqual(actions, [], `the plan ${when} is not empty: ${actions.join(", ")}`);
      assert.deepEqual(warnings.filter(isAboutType), []);
    });

  const before = await inEach(async (session) => {
    await session.useProvider(provider);
    const { warnings } = await session.perform("apply");
    assert.equal(warnings.some(isAboutType), provider === defaults.newest);
    return uidsOf(session, cluster);
  });
  const state = join(workspace, `${id}.json`);
  if (scenario.withState) await writeFile(state, await (sessions[0] as Session).show());
  const printed = await migrate(...(scenario.withState ? ["--state", state] : []));

  // The first environment is upgraded after the migration is applied, and the others in the same apply.
  await inEach(async (session, index) => {
    await session.useProvider(index === 0 ? provider : defaults.newest);
    const { actions, imports } = await session.perform("apply");
    assert.deepEqual(
      actions.filter((it) => !/^(import|remove|update|noop) /.test(it)),
      [],
    );
    assert.equal(imports, before[index]?.length);
    assert.match(printed, new RegExp(`: (${imports}|at least \\d+) to import`));
    await session.useProvider(defaults.newest);
  });
  await expectEmptyPlans("before the cleanup");
  await migrate("--cleanup");
  await expectEmptyPlans("after the cleanup");
  assert.deepEqual(await inEach((session) => uidsOf(session, cluster)), before);
}

/** As the server has them now. */
async function uidsOf(session: Session, { api }: Cluster): Promise<string[]> {
  const uids = (await session.objects()).map(async ({ type, metadata: { name, namespace } }) => {
    const kind = kindOfType(type).replace(/^Default/, "");
    return `${kind} ${name} ${(await api.send("GET", await api.path({ kind, name, namespace }))).metadata.uid}`;
  });
  return (await Promise.all(uids)).sort();
}

function isAboutType(warning: string): boolean {
  return /deprecated.*kubernetes_/is.test(warning);
}
