import { ignoresChanges } from "../../objects/lifecycle.ts";
import type { ManifestResource, TypedResource } from "../../objects/object.ts";
import { providerAtLeast } from "../../objects/object.ts";
import { providerSource } from "../../providers/kubernetes/evidence.ts";
import { outcomesOf } from "../support/block-row.ts";
import type { Check } from "../support/check.ts";
import { nullFields } from "./manifest-nulls.ts";
import { rewrittenByServer } from "./manifest-rewrites.ts";
import { NOT_READ_BACK } from "./not-read-back.ts";
import { SERVER_VALUES } from "./server-values.ts";

const ROWS = [...NOT_READ_BACK, ...SERVER_VALUES];

export const perpetualDiff: Check<TypedResource | ManifestResource> = {
  id: "perpetual-diff",
  severity: "warning",
  summary: "A change that every plan shows, and that no apply settles",
  forms: ["typed", "manifest"],
  readsOnlyTheObject: true,
  supersedes: ["invalid-object"],
  evidence: [providerSource("kubernetes/structures_pod.go"), providerSource("manifest/provider/plan.go")],
  proofs: [
    "delete-block",
    "delete-null",
    "write-stored",
    "job-labels",
    "wrapped-base64",
    ...ROWS.map((it) => it.proof),
  ],

  inspect(resource, context) {
    if (resource.form === "manifest") return [...nullFields(resource), ...rewrittenByServer(resource)];
    if (!providerAtLeast(resource, "2.0")) return [];
    return outcomesOf(ROWS, resource, context).filter(({ place }) => !ignoresChanges(resource, place));
  },
};
