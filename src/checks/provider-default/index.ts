import type { ManifestResource, TypedResource } from "../../objects/object.ts";
import { providerAtLeast } from "../../objects/object.ts";
import { providerSource } from "../../providers/kubernetes/evidence.ts";
import { outcomesOf } from "../support/block-row.ts";
import type { Check } from "../support/check.ts";
import { ACCOUNT_DEFAULTS } from "./accounts.ts";
import { ADDED_VALUES } from "./added.ts";
import { DROPPED_VALUES } from "./dropped.ts";
import { retypedScalars } from "./retyped-scalars.ts";

const ROWS = [...ADDED_VALUES, ...ACCOUNT_DEFAULTS, ...DROPPED_VALUES];

/** No fix is offered: each remedy changes what a live object does, and the author may have come to rely on that. */
export const providerDefault: Check<TypedResource | ManifestResource> = {
  id: "provider-default",
  severity: "warning",
  summary: "The provider sends a value that nobody wrote, or drops one that somebody did",
  forms: ["typed", "manifest"],
  supersedes: ["broken-reference"],
  evidence: [providerSource("kubernetes/structures_container.go"), providerSource("kubernetes/structure_job.go")],
  proofs: ["retyped scalar", ...ROWS.map((it) => it.proof)],

  inspect(resource, context) {
    if (resource.form === "manifest") return retypedScalars(resource);
    return providerAtLeast(resource, "2.0") ? outcomesOf(ROWS, resource, context) : [];
  },
};
