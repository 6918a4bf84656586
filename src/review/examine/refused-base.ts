import { Obstacle } from "../../edit/intent.ts";
import { isInBrokenModule } from "../../objects/object.ts";
import { locate } from "../../source/file.ts";
import { code } from "../../text/markdown.ts";
import type { Sighting } from "./sighting.ts";
import { assumptionOf } from "./sighting.ts";

const NOTHING_TO_IMPORT = new Obstacle(
  "the base cannot have been applied as it is, and an import fails where there is no object",
);

export function stopsEveryPlan(sighting: Sighting): boolean {
  return sighting.trap.stopsPlan === true && assumptionOf(sighting) === undefined && !isInBrokenModule(sighting.object);
}

/** A trap in a change, when Terraform refuses the base. An earlier revision may be deployed, or nothing at all. */
export function ifBaseIsRefused(sighting: Sighting, refusal: Sighting): Sighting {
  const { trap, check } = sighting;
  const severity = trap.severity ?? check.severity;
  const where = code(`${refusal.at.file.path}:${locate(refusal.at).line}`);
  return {
    ...sighting,
    trap: {
      ...trap,
      severity: severity === "error" ? "warning" : severity,
      message: `${trap.message} The base cannot be applied (\`${refusal.check.id}\` at ${where}), so this matters only where an earlier revision was.`,
      fixes: trap.fixes?.map((it) => (it.needsLiveObject ? { ...it, obstacle: NOTHING_TO_IMPORT } : it)) ?? [],
    },
  };
}
