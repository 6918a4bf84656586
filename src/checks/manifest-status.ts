import { remove, rewrite } from "../edit/intent.ts";
import type { ManifestResource } from "../objects/object.ts";
import { providerSource } from "../providers/kubernetes/evidence.ts";
import { contains } from "../source/file.ts";
import type { Cursor } from "../value/cursor.ts";
import { blockedAt, type Check } from "./support/check.ts";
import type { Remedy } from "./support/remedy.ts";
import { remedy } from "./support/remedy.ts";

/** Where kubectl and code generators leave `creationTimestamp: null`. */
const METADATA = [
  "metadata",
  "spec.template.metadata",
  "spec.jobTemplate.metadata",
  "spec.jobTemplate.spec.template.metadata",
  "spec.volumeClaimTemplates.*.metadata",
];

export const manifestStatus: Check<ManifestResource> = {
  id: "manifest-status",
  severity: "error",
  summary: "A root `status` in what a `kubernetes_manifest` is given",
  forms: ["manifest"],
  supersedes: ["unknown-field"],
  evidence: [providerSource("manifest/provider/validate.go")],
  proofs: ["delete-key", "filter"],
  includesDormant: true,

  *inspect(object) {
    const status = object.body.field("status");
    if (!status.hasKey) return yield* blockedAt(status);
    const timestamps = METADATA.flatMap((path) => object.body.select(`${path}.creationTimestamp`)).filter(
      (it) => it.hasKey && it.isAbsent,
    );
    const hasTimestamp = timestamps.length > 0;
    const deletions = [status, ...timestamps.map(withEmptiedParent)].map(remove);
    yield {
      problem: "status",
      stopsPlan: !object.body.value?.variesWith,
      place: status,
      title: "`kubernetes_manifest` refuses a root `status`",
      message:
        'Terraform stops with `Forbidden attribute key in "manifest" value`, even when the key is empty or null. The cluster writes an object\'s status itself, so nothing is lost by leaving it out.',
      assumed: object.body.assumed,
      fixes: [
        ...remedy(
          "delete-key",
          hasTimestamp ? "Delete `status` and `creationTimestamp`" : "Delete `status`",
          deletions,
          hasTimestamp
            ? { note: "A null `creationTimestamp` goes too, as every plan would show an update for it." }
            : {},
        ),
        ...filterAtCall(object, status, hasTimestamp),
      ],
    };
  },
};

function withEmptiedParent(place: Cursor): Cursor {
  return place.parent?.map?.fields.size === 1 ? place.parent : place;
}

function filterAtCall({ body }: ManifestResource, status: Cursor, hasTimestamp: boolean): Remedy[] {
  const { entry, written = "" } = body;
  if (!entry || (status.entry?.style && contains(entry.span, status.entry.span))) return [];
  const filter = `{ for k, v in ${/ \? /.test(written) ? `(${written})` : written} : k => v if k != "status" }`;
  const note = hasTimestamp
    ? "The filter leaves a null `creationTimestamp`, for which every plan shows an update until it is deleted at the source."
    : undefined;
  const title = `Filter \`status\` out${hasTimestamp ? " (`creationTimestamp` remains)" : ""}`;
  return remedy("filter", title, [rewrite(entry.value, filter, status)], { note });
}
