// One create or edit, and what comes of it.
import type { Result } from "./observation.ts";
import { Panic, Refusal } from "./plugin.ts";
import type { Specimen } from "./specimen.ts";
import { type Body, differingPaths } from "./values.ts";

/** A new object, and what its create showed. */
export interface Made extends Result {
  readonly specimen?: Specimen;
  readonly live?: object;
}

const CLEAN: Result = { outcome: "clean", detail: "" };

async function attempt<T extends Result>(work: () => Promise<T>): Promise<T | Result> {
  try {
    return await work();
  } catch (error) {
    if (error instanceof Panic) return { outcome: "crashed", detail: error.message };
    if (error instanceof Refusal) return { outcome: "refused", detail: error.message };
    throw error;
  }
}

export function created(specimen: Specimen, body: Body): Promise<Made> {
  return attempt<Made>(async () => {
    await specimen.validate(body);
    await specimen.apply(await specimen.plan(body));
    const [next, live] = [await specimen.plan(body), await specimen.live()];
    if (next.action === "none") return { ...CLEAN, specimen, live };
    const again = next.action === "update" && (await attempt(() => specimen.apply(next).then(() => CLEAN)));
    const settles = again === CLEAN && (await specimen.plan(body)).action === "none";
    return {
      specimen,
      live,
      outcome: settles ? "dropped" : "always different",
      detail: `${next.action} ${next.paths[0]}`,
    };
  });
}

export function planned(specimen: Specimen, body: Body): Promise<Result> {
  return attempt(async () => {
    const { action, paths } = await specimen.plan(body);
    return action === "replace"
      ? { outcome: "replaced", detail: paths.join(" ") }
      : { outcome: "in place", detail: "" };
  });
}

/** The edited object must be the one that a create makes. An untried head is spared that create if the edit shows. */
export function edited(specimen: Specimen, head: Body, fresh: () => Promise<Made>, isUntried = false): Promise<Result> {
  return attempt(async () => {
    if (isUntried) await specimen.validate(head);
    const plan = await specimen.plan(head);
    if (plan.action === "replace") return { outcome: "replaced", detail: plan.paths.join(" ") };
    const before = isUntried ? await specimen.live() : undefined;
    const applied = plan.action === "none" ? CLEAN : await attempt(() => specimen.apply(plan).then(() => CLEAN));
    if (applied !== CLEAN) return applied.outcome === "refused" ? { ...applied, outcome: "in place" } : applied;
    const isSettled = plan.action === "none" || (await specimen.plan(head)).action === "none";
    const live = await specimen.live();
    if (before && isSettled && differingPaths(before, live).length > 0) return CLEAN;
    const wanted = await fresh();
    if (wanted.outcome !== "clean") return isSettled ? CLEAN : wanted;
    const detail = differingPaths(live, wanted.live).join(" ");
    if (isSettled) return detail ? { outcome: "kept", detail } : CLEAN;
    return { outcome: detail ? "unsent" : "always different", detail };
  });
}
