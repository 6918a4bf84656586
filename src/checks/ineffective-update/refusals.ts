import type { Slot } from "../../changes/alignment.ts";
import type { Pair } from "../../changes/change.ts";
import type { Difference } from "../../changes/differences.ts";
import { compareQuantities } from "../../kubernetes/quantity.ts";
import { nameOf } from "../../objects/identity.ts";
import { isKind, type Resource } from "../../objects/object.ts";
import type { Root } from "../../objects/root.ts";
import { perRoot } from "../../objects/root.ts";
import { api } from "../../objects/view.ts";
import type { Row } from "../../providers/kubernetes/row.ts";
import { identifyingText } from "../../value/cursor.ts";

/** An update that is sent, and ends in an error. */
export interface Refusal extends Row {
  /** Whether an edit inside the row's place is one of those. */
  applies(edit: Difference, place: Slot, pair: Pair, root: Root): boolean;
  readonly title: string;
  /** Follows the edit and "is planned as an update of" the object. */
  readonly result: string;
}

export const REFUSALS: readonly Refusal[] = [
  {
    kinds: ["DaemonSet"],
    path: "spec.selector",
    applies: (_, { base, head }) => !base.isAbsent && !head.isAbsent,
    title: "A DaemonSet's selector cannot be changed",
    result:
      'Kubernetes refuses it, and the apply fails with "field is immutable". Put a new label on the template only, or give the DaemonSet a new name, which replaces all its Pods at once.',
  },
  {
    kinds: ["Service"],
    path: "spec.type",
    applies: ({ head }, _, { base }) =>
      base.body.get("spec.cluster_ip").string === "None" && /^(LoadBalancer|NodePort)$/.test(head.string ?? ""),
    title: "A headless Service cannot change to this type",
    result:
      "Its cluster IP stays `None`, which that type does not allow, so the apply fails. Add a second Service, or give this one a new name and no `cluster_ip`, which replaces it.",
  },
  {
    kinds: ["PersistentVolumeClaim"],
    path: "spec.resources.requests.storage",
    applies: ({ base, head }, _, pair, root) =>
      compareQuantities(head.string ?? "", base.string ?? "") === 1 &&
      isFixedSize(root, identifyingText(pair.base.body.get("spec.storage_class_name"))),
    title: "This claim's storage class does not let it grow",
    result:
      "Its class does not allow volume expansion, so the apply fails. If the driver can resize, set `allow_volume_expansion = true` on the class first. Otherwise copy the data to a new claim.",
  },
  {
    kinds: ["Job"],
    path: "spec.active_deadline_seconds",
    applies: ({ head }) => head.isAbsent,
    title: "Removing the deadline makes the Job fail",
    result:
      "The provider sends a deadline of 0, so a Job that is still running fails with `DeadlineExceeded`. Raise the deadline instead, or give the Job a new name, which replaces it and runs it again.",
  },
];

const fixedSizeClasses = perRoot(
  (resources) => new Set(resources.filter(forbidsExpansion).map((it) => identifyingText(nameOf(it)))),
);

function isFixedSize(root: Root, className: string | undefined): boolean {
  return className !== undefined && fixedSizeClasses(root).has(className);
}

function forbidsExpansion(object: Resource): boolean {
  return isKind(object, "StorageClass") && (api(object).sent("allowVolumeExpansion") ?? "false") === "false";
}
