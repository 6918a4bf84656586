import { InputError } from "../src/errors.ts";
import type { Case } from "./cases.ts";
import { defaults } from "./versions.ts";

/** The cases that run on a cluster with the default programs. Each of `rules` must fire in one, or it would go unproven. */
export function onDefaultVersions(cases: readonly Case[], rules: readonly string[]): Case[] {
  const selected = cases.filter(
    ({ fixture, provider, kubernetes, terraform }) =>
      fixture.outcome &&
      provider === defaults.newest &&
      kubernetes === defaults.kubernetes &&
      terraform === defaults.terraform,
  );
  const firing = new Set(selected.flatMap((it) => it.fixture.finds?.map(({ rule = it.rule }) => rule) ?? []));
  const unproven = rules.filter((rule) => !firing.has(rule));
  if (unproven.length > 0) throw new InputError(`no fixture on the default versions fires ${unproven.join(", ")}`);
  return selected;
}
