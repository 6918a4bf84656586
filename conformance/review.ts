import { analyse } from "../src/review/analyse.ts";
import { fixAll } from "../src/review/fix-all.ts";
import type { ReviewRequest } from "../src/review/request.ts";
import type { ReviewResult } from "../src/review/result.ts";
import { memoryTree } from "../src/source/memory-tree.ts";
import type { Case, Texts } from "./cases.ts";

/** Messages name the next runs of a schedule, and must be the same tomorrow. */
const NOW = new Date("2026-01-01T00:00:00Z");

function requestFor({ base, settings }: Case, head: Texts): ReviewRequest {
  return { base: memoryTree(base), head: memoryTree(head), settings };
}

export function review(it: Case, head: Texts = it.head): Promise<ReviewResult> {
  return analyse(requestFor(it, head), { now: NOW });
}

/** The head with every fix applied. */
export async function fixInMemory(it: Case): Promise<Texts> {
  return { ...it.head, ...Object.fromEntries((await fixAll(requestFor(it, it.head))).files) };
}
