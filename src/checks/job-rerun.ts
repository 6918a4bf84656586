import type { Resource } from "../objects/object.ts";
import { isKind } from "../objects/object.ts";
import { api } from "../objects/view.ts";
import { providerSource } from "../providers/kubernetes/evidence.ts";
import { leavesOf } from "../value/value.ts";
import type { Check } from "./support/check.ts";
import { objectName, shown } from "./support/wording.ts";

export const jobRerun: Check<Resource> = {
  id: "job-rerun",
  severity: "warning",
  summary: "A Job that its time to live deletes, so each apply runs it again",
  forms: ["typed", "manifest", "kubectl"],
  evidence: [providerSource("kubernetes/resource_kubernetes_job_v1.go")],
  proofs: ["typed", "manifest"],

  *inspect(object) {
    const place = isKind(object, "Job") ? api(object).get("spec.ttlSecondsAfterFinished") : undefined;
    if (place?.number === undefined || isMeantToRerun(object)) return;
    yield {
      problem: "rerun",
      place,
      isOfAnyValue: true,
      title: "Terraform will run this Job again and again",
      message: `Kubernetes deletes ${objectName(object)} ${place.number === 0 ? "as soon as" : `${shown(place)} seconds after`} it has finished. Terraform then finds it missing, so every later apply creates it and runs it again. If it is to run once, leave the time to live out.`,
    };
  },
};

/** A name or a value that is new in every run replaces it each time anyway. */
function isMeantToRerun({ body: { value }, triggers }: Resource): boolean {
  const leaves = [value, ...triggers.map((it) => it.value)].flatMap((it) => (it ? leavesOf(it) : []));
  return leaves.some((it) => it.kind === "unknown" && /timestamp\(|uuid\(/.test(it.reason));
}
