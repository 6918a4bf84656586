import type { Severity } from "../report.ts";
import type { Resource } from "./object.ts";
import { isBuiltIn } from "./workload.ts";

/** What deleting an object costs, even if it is created again at once. */
export interface Loss {
  readonly severity: Severity;
  readonly sentence: string;
}

const LOSSES: ReadonlyMap<string, Loss> = new Map([
  [
    "Namespace",
    { severity: "error", sentence: "Everything in it is deleted too, whether or not Terraform manages it." },
  ],
  [
    "PersistentVolumeClaim",
    {
      severity: "error",
      sentence:
        "The new claim does not get the old data: its volume is deleted, or left `Released` under a `Retain` policy.",
    },
  ],
  [
    "PersistentVolume",
    {
      severity: "error",
      sentence:
        "A claim that is bound to it holds up the deletion or loses its volume, so its Pods lose their storage.",
    },
  ],
  ["StatefulSet", { severity: "warning", sentence: "All its Pods stop at once, with no rolling update." }],
  ["Deployment", { severity: "warning", sentence: "All its Pods stop at once, with no rolling update." }],
  [
    "Service",
    {
      severity: "warning",
      sentence: "It loses its cluster IP, its node ports and any load balancer, so its traffic is cut.",
    },
  ],
] as const);

/** Undefined where a replacement is routine. */
export function lossOf(object: Resource): Loss | undefined {
  if (!deletesClaims(object)) return isBuiltIn(object) ? LOSSES.get(object.kind ?? "") : undefined;
  return {
    severity: "error",
    sentence:
      'Its live policy is `when_deleted = "Delete"`, so its claims and their data are deleted too, which the plan does not show.',
  };
}

export function deletesClaims({ kind, body }: Resource): boolean {
  return (
    kind === "StatefulSet" &&
    !body.get("spec.volume_claim_template").isAbsent &&
    body.get("spec.persistent_volume_claim_retention_policy.when_deleted").string === "Delete"
  );
}
