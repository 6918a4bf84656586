import { isComputedField } from "../../objects/computed-fields.ts";
import { isKind, type ManifestResource } from "../../objects/object.ts";
import { code } from "../../text/markdown.ts";
import type { Trap } from "../support/check.ts";
import { inconsistentResult, UNTAINT } from "../support/inconsistent-result.ts";

/** Where the server's answer to a manifest always differs from the plan, so that every plan replaces the object. */
export function rewrittenByServer(resource: ManifestResource): Trap[] {
  if (isKind(resource, "Job")) return generatedLabels(resource);
  return isKind(resource, "Secret") ? wrappedBase64(resource) : [];
}

function generatedLabels(job: ManifestResource): Trap[] {
  const [place, manual] = [job.body.get("spec.template.metadata.labels"), job.body.get("spec.manualSelector")];
  if (!place.fields().some((it) => !it.isAbsent) || manual.unknown || manual.boolean || isComputedField(job, place))
    return [];
  return [
    {
      problem: "job-labels",
      place,
      severity: "error",
      title: "Kubernetes adds to these labels, and the apply fails",
      message: `Kubernetes adds \`controller-uid\` and \`job-name\` to a Job's template, ${inconsistentResult(job)} Add \`spec.template.metadata.labels\` to \`computed_fields\`, beside \`metadata.labels\` and \`metadata.annotations\`. ${UNTAINT}`,
    },
  ];
}

function wrappedBase64(secret: ManifestResource): Trap[] {
  const values = secret.body.field("data").fields();
  return values
    .filter((it) => /^[A-Za-z\d+/=]+(\r?\n[A-Za-z\d+/=]*)+$/.test(it.string ?? "") && !isComputedField(secret, it))
    .map((place) => ({
      problem: "wrapped-base64",
      place,
      severity: "error",
      title: "Kubernetes drops this line break, and the apply fails",
      message: `The base64 text of ${code(String(place.step))} holds a line break that Kubernetes does not keep, ${inconsistentResult(secret)} Write it on one line, with no line break at its end. ${UNTAINT}`,
    }));
}
