import { mkdtemp } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { expressions, files } from "../fixtures/expressions.ts";
import { readBack } from "../src/providers/kubernetes/read-back.ts";
import { loadRoots } from "../src/review/load/load-roots.ts";
import { memoryTree } from "../src/source/memory-tree.ts";
import { Snapshot } from "../src/source/snapshot.ts";
import { Budget } from "../src/terraform/budget.ts";
import { ParseCache } from "../src/terraform/parse-cache.ts";
import type { Evaluation } from "../src/terraform/run.ts";
import { Cursor } from "../src/value/cursor.ts";
import { sortedFields, type Value } from "../src/value/value.ts";
import { writeTexts } from "./lab/files.ts";
import { install, programsOf } from "./lab/packages.ts";
import { deleteAtExit, run } from "./lab/processes.ts";
import { defaults } from "./versions.ts";

const attempts = expressions.map((expression) => `try(\n${expression}\n, "an error"),\n`).join("");
const module = { ...files, "main.tf": `locals {\nresults = [\n${attempts}]\n}\n` };

export function newEvaluation(): Evaluation {
  return { parse: new ParseCache(), budget: new Budget(), readBack, comparesSides: false };
}

export function plain(value: Value | undefined): unknown {
  if (value?.kind === "list") return value.items.map(plain);
  if (value?.kind === "map")
    return Object.fromEntries(sortedFields(value).map(([key, field]) => [key, plain(field.value)]));
  return value?.kind === "scalar" ? value.value : `unknown: ${value?.reason}`;
}

/** The value of each expression, as JSON. */
export async function byEvaluator(): Promise<string[]> {
  const probe = 'resource "kubernetes_config_map_v1" "probe" {\ndata = local.results\n}\n';
  const snapshot = await Snapshot.open(memoryTree({ ...module, "probe.tf": probe }), "head");
  const root = (await loadRoots(snapshot, [{ directory: "" }], newEvaluation(), undefined))[0];
  const results = root?.objects[0]?.body.field("data") ?? new Cursor(undefined);
  return results.items().map(({ value }) => JSON.stringify(plain(value)));
}

async function byTerraform(): Promise<string[]> {
  await install("terraform", defaults.terraform);
  const cwd = await mkdtemp(join(tmpdir(), "kubesnag-console-"));
  deleteAtExit(cwd);
  await writeTexts(cwd, module);
  const terraform = join(programsOf("terraform", defaults.terraform), "terraform");
  const script = 'echo "base64encode(jsonencode(local.results))" | "$0" console -no-color';
  const { code, stdout, stderr } = await run("/bin/sh", ["-c", script, terraform], {
    cwd,
    env: { CHECKPOINT_DISABLE: "1" },
  });
  if (code !== 0) throw new Error(`terraform console failed: ${stderr}`);
  const results: unknown[] = JSON.parse(Buffer.from(JSON.parse(stdout), "base64").toString());
  return results.map((result) => JSON.stringify(result));
}

/** Prints each expression on which the evaluator and `terraform console` differ, and returns how many there are. */
export async function compareWithConsole(): Promise<number> {
  const [ours, theirs] = [await byEvaluator(), await byTerraform()];
  const differing = [...expressions.entries()].filter(([index]) => ours[index] !== theirs[index]);
  for (const [index, expression] of differing) {
    console.log(`FAIL  evaluator: ${expression}\n      kubesnag:  ${ours[index]}\n      terraform: ${theirs[index]}`);
  }
  console.log(
    `${expressions.length - differing.length} of ${expressions.length} expressions agree with terraform console`,
  );
  return differing.length;
}
