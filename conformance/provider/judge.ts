import type { Block } from "../../scripts/generate/provider-schema.ts";
import { checks } from "../../src/checks/index.ts";
import type { Check } from "../../src/checks/support/check.ts";
import { analyse } from "../../src/review/analyse.ts";
import { memoryTree } from "../../src/source/memory-tree.ts";
import type { Tree } from "../../src/source/tree.ts";
import { excuseFor } from "./excuses.ts";
import { resourceText } from "./hcl.ts";
import type { Observation, Outcome } from "./observation.ts";
import { numbered } from "./specimen.ts";
import type { Body } from "./values.ts";

export type Verdict = "agrees" | "left open" | "harmless" | "not covered" | "not judged" | "missed" | "false alarm";

export interface Judgement {
  readonly verdict: Verdict;
  /** What kubesnag said: its rules, and the fate `replaced` or `unknown`. */
  readonly said: readonly string[];
}

const OF_THE_HEAD = ["perpetual-diff", "provider-crash", "provider-default"];
const OF_AN_UPDATE = ["ineffective-update", "positional-carryover", "resources-removal", "silent-removal"];

/** Any one of these covers the outcome. */
const COVERED_BY: Partial<Record<Outcome, readonly string[]>> = {
  replaced: ["replaced"],
  kept: ["silent-removal", "resources-removal", "positional-carryover", "ineffective-update"],
  unsent: ["ineffective-update"],
  defaulted: ["provider-default"],
  dropped: ["provider-default", "perpetual-diff"],
  crashed: ["provider-crash"],
  "always different": ["perpetual-diff", "provider-default"],
};

export async function judge(observation: Observation, schema: Block, providerVersion: string): Promise<Judgement> {
  const { outcome } = observation;
  if (outcome === "refused") return { verdict: "not judged", said: [] };
  const said = await review(observation, schema, providerVersion);
  const isWrong =
    said.some((it) => contradictions(observation).includes(it)) ||
    (said.includes("provider-default") && (await addsNoDefault(observation, schema, providerVersion)));
  if (isWrong) return { verdict: "false alarm", said };
  // Only the cluster knows the value that is replaced, and kubesnag says so.
  if (outcome === "replaced" && said.includes("unknown")) return { verdict: "left open", said };
  const isCovered = COVERED_BY[outcome]?.some((it) => said.includes(it)) ?? true;
  return { verdict: isCovered ? "agrees" : (excuseFor(observation) ?? "missed"), said };
}

/** Whether the create showed no default, and kubesnag sees none in the object that it was compared with. */
async function addsNoDefault(observation: Observation, schema: Block, providerVersion: string): Promise<boolean> {
  const { outcome, plainer } = observation;
  if (outcome !== "clean" || !plainer) return false;
  return !(await review({ ...observation, head: plainer }, schema, providerVersion)).includes("provider-default");
}

/** What kubesnag must not say. A step that is only planned, or that replaces, shows nothing about the head itself. */
function contradictions({ outcome, step }: Observation): string[] {
  if (outcome === "replaced") return OF_AN_UPDATE;
  if (outcome === "in place") return ["replaced"];
  // A change that takes effect is not compared with a new object, so it does not show what it carries over.
  const ofAnUpdate = OF_AN_UPDATE.filter((it) => step !== "change" || it !== "positional-carryover");
  if (outcome === "clean") return ["replaced", ...ofAnUpdate, "perpetual-diff", "provider-crash"];
  return [
    "replaced",
    ...(outcome === "crashed" ? [] : ["provider-crash"]),
    ...(outcome === "always different" || outcome === "crashed" ? [] : ["perpetual-diff"]),
  ];
}

async function review({ type, base, head }: Observation, schema: Block, providerVersion: string): Promise<string[]> {
  const tree = (body: Body | undefined): Tree =>
    memoryTree(body ? { "main.tf": resourceText(type, schema, numbered(body, 1)) } : {});
  const fates: string[] = [];
  const fate: Check = {
    ...{ id: "fate", severity: "notice", summary: "", evidence: [], proofs: [], forms: ["typed"] },
    compare(change) {
      if (change.fate !== "updated") fates.push(change.fate);
      return [];
    },
  };
  const judged = checks.filter(({ id }) => [...OF_THE_HEAD, ...OF_AN_UPDATE].includes(id));
  const { findings, failedRules } = await analyse(
    { base: tree(base), head: tree(head), settings: { providerVersion } },
    { checks: [...judged, fate], onlyPrinted: true },
  );
  if (failedRules.length > 0) throw new Error(`${failedRules.join(", ")} failed on ${JSON.stringify(head)}`);
  return [...new Set([...fates, ...findings.map(({ rule }) => rule)])];
}
