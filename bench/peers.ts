// Runs other tools on one fixture of each rule. docs/comparison.md describes the method.
import { mkdtemp } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { type Case, hasFix, loadCases, rulesWithFixtures, type Texts, writeOut } from "../conformance/cases.ts";
import { writeTexts } from "../conformance/lab/files.ts";
import { deleteAtExit } from "../conformance/lab/processes.ts";
import { fixInMemory } from "../conformance/review.ts";
import { defaults } from "../conformance/versions.ts";
import { installPeers, peers, type Remark } from "./peers-tools.ts";

/** A tree with a trap, and the nearest one without it. */
interface Sample {
  readonly of: Case;
  readonly control: Texts;
}

async function controlFor(it: Case): Promise<Texts | undefined> {
  if (hasFix(it)) return fixInMemory(it);
  return Object.values(it.base).some(Boolean) ? it.base : remedied(it);
}

function remedied({ head, fixture }: Case): Texts | undefined {
  const files = Object.values(fixture.remedies ?? {}).find((it) => it.files && !it.fails)?.files;
  return files ? { ...head, ...writeOut(files) } : undefined;
}

function runsOnDefaults({ fixture, provider, kubernetes, helm = defaults.helm, head }: Case): boolean {
  const isDefault = provider === defaults.newest && kubernetes === defaults.kubernetes && helm === defaults.helm;
  return Boolean(fixture.outcome && isDefault && head["main.tf"]);
}

/** The first fixture that is proven on the default versions, has this one finding, and has a tree to compare with. */
async function sampleOf(rule: string): Promise<Sample> {
  const proven = (await loadCases(rule)).filter(runsOnDefaults);
  const traps = proven.filter(({ fixture: { finds = [] } }) => finds.length === 1 && (finds[0]?.rule ?? rule) === rule);
  for (const it of traps) {
    const control = await controlFor(it);
    if (control) return { of: it, control };
  }
  const silent = proven.find(({ fixture }) => !fixture.finds?.length);
  if (traps[0] && silent) return { of: traps[0], control: silent.head };
  throw new Error(`${rule} has no fixture to compare on`);
}

/** The checks that speak more often about the trap's tree than about its control. */
function extraChecks(remarks: readonly Remark[], rule: string): string[] {
  const checksIn = (side: string): string[] =>
    remarks.filter(({ path }) => `${path}/`.startsWith(`${rule}/${side}/`)).map(({ check }) => check);
  const [head, control] = [checksIn("head"), checksIn("control")];
  const count = (checks: readonly string[], check: string): number => checks.filter((it) => it === check).length;
  return [...new Set(head)].filter((check) => count(head, check) > count(control, check)).sort();
}

await installPeers();
const home = await mkdtemp(join(tmpdir(), "kubesnag-peers-"));
deleteAtExit(home);
const workspace = join(home, "trees");
const samples = await Promise.all(rulesWithFixtures().sort().map(sampleOf));
for (const { of, control } of samples) {
  await writeTexts(join(workspace, of.rule, "head"), of.head);
  await writeTexts(join(workspace, of.rule, "control"), control);
}

const trees = samples.flatMap(({ of }) => [`${of.rule}/head`, `${of.rule}/control`]);
const results: Remark[][] = [];
for (const peer of peers) {
  const remarks = await peer.remarks(workspace, trees);
  console.error(`${peer.name}: ${remarks.length} remarks on ${trees.length} trees`);
  results.push(remarks);
}

const header = ["Rule", "Fixture", ...peers.map(({ name }) => name)];
const rows = samples.map(({ of: { rule, title } }) => [
  `\`${rule}\``,
  title,
  ...results.map((remarks) => extraChecks(remarks, rule).join("; ") || "–"),
]);
for (const cells of [header, header.map(() => "---"), ...rows]) console.log(`| ${cells.join(" | ")} |`);
