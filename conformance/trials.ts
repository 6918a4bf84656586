import { setTimeout } from "node:timers/promises";
import { messageOf } from "../src/errors.ts";
import type { Bench } from "./bench.ts";
import { type Case, type Texts, writeOut } from "./cases.ts";
import type { Hook, Outcome } from "./kit/fixture.ts";

/** From a case's base to one other configuration, in a namespace of its own. */
export interface Trial {
  readonly of: Case;
  /** `head`, `fix` or the name of a remedy. */
  readonly name: string;
  readonly files: Texts;
  readonly outcome: Outcome;
  readonly first?: Hook | undefined;
}

export function trialsOf(of: Case, fixed: Texts | undefined): Trial[] {
  const { outcome = {}, fixed: afterFix = {}, remedies = {} } = of.fixture;
  return [
    { of, name: "head", files: of.head, outcome },
    ...(fixed ? [{ of, name: "fix", files: fixed, outcome: afterFix }] : []),
    ...Object.entries(remedies).map(([name, remedy]) => {
      return { of, name, files: { ...of.head, ...writeOut(remedy.files ?? {}) }, outcome: remedy, first: remedy.first };
    }),
  ];
}

export function needsOwnRoot({ of, files }: Trial): boolean {
  if (of.fixture.run) return true;
  const all = [...Object.entries(of.base), ...Object.entries(files)];
  const rootOnly = /^(import|provider "\w+") \{|\bpath\.(root|cwd)\b/m;
  return of.fixture.ownRoot ?? all.some(([path, source]) => path.endsWith(".tfvars") || rootOnly.test(source));
}

/** Throws at the first thing that is not as the fixture says. */
export async function perform({ of, name, files, outcome, first }: Trial, bench: Bench): Promise<void> {
  const { before, between, meanwhile, upgradedFrom } = of.fixture;
  const base = upgradedFrom ? writeOut(upgradedFrom.base) : of.base;
  await bench.open();
  const ended = new AbortController();
  if (meanwhile) void repeat(() => meanwhile(bench), ended.signal);
  try {
    await before?.(bench);
    if (Object.values(base).some(Boolean)) {
      await bench.applyTexts(base, { leftover: "anything" }).catch((error) => {
        throw new Error(`in the base, ${messageOf(error)}`);
      });
    }
    bench.renameInState(upgradedFrom?.types ?? {});
    await between?.(bench);
    await first?.(bench);
    const { actions } = await bench.applyTexts(files, outcome);
    const destroyed = actions.filter((action) => /^(replace|delete) /.test(action));
    if (name === "fix" && !outcome.plans && destroyed.length > 0) throw new Error(`it planned ${destroyed.join(", ")}`);
  } finally {
    ended.abort();
  }
}

async function repeat(action: () => Promise<unknown>, ended: AbortSignal): Promise<void> {
  while (!ended.aborted) {
    // Objects come and go under it, so a failed round is ordinary.
    await action().catch(() => {});
    await setTimeout(1000);
  }
}
