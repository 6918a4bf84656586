import * as v from "valibot";
import type { Expected, Fixture, Outcome, Remedy, RunSettings, Stage } from "./fixture.ts";

const any = v.optional(v.unknown());
const only = <Shape>(entries: Record<keyof Shape, v.GenericSchema>) => v.strictObject(entries as v.ObjectEntries);

const outcome = {
  fails: v.optional(only<Record<Stage, RegExp>>({ validate: any, plan: any, apply: any })),
  mayFail: any,
  planOnly: any,
  plans: any,
  leftover: any,
  live: any,
  replaced: any,
  check: any,
  afterDestroy: any,
};

const fixture = only<Fixture>({
  change: any,
  base: any,
  head: any,
  verbatim: any,
  provider: any,
  kubernetes: any,
  terraform: any,
  helm: any,
  detectProvider: any,
  ownRoot: any,
  run: v.optional(
    only<RunSettings>({ directory: any, varFiles: any, variables: any, workspace: any, terragrunt: any }),
  ),
  finds: v.optional(v.array(only<Expected>({ rule: any, file: any, at: any, severity: any, says: any, fix: any }))),
  skips: any,
  proves: any,
  upgradedFrom: v.optional(only<NonNullable<Fixture["upgradedFrom"]>>({ base: any, types: any })),
  before: any,
  between: any,
  meanwhile: any,
  outcome: v.optional(only<Outcome>(outcome)),
  fixed: v.optional(only<Outcome>(outcome)),
  remedies: v.optional(v.record(v.string(), only<Remedy>({ ...outcome, first: any, files: any }))),
});

/** No type checker reads fixtures, and a misspelt key would silently assert nothing. */
export function refuseUnknownKeys(name: string, candidate: unknown): void {
  const [issue] = v.safeParse(fixture, candidate).issues ?? [];
  if (issue) throw new Error(`${name}: ${v.getDotPath(issue)} is unknown or has the wrong shape`);
}
