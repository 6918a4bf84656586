import { dataInChart } from "../objects/chart-objects.ts";
import type { KubeObject, Release } from "../objects/object.ts";
import { isBuiltIn, isKind } from "../objects/object.ts";
import { api } from "../objects/view.ts";
import type { Severity } from "../report.ts";
import { listed } from "../text/markdown.ts";
import type { Cursor } from "../value/cursor.ts";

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
  [
    "CustomResourceDefinition",
    { severity: "error", sentence: "Every object of its kind is deleted too, in all namespaces." },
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
export function lossOf(object: KubeObject): Loss | undefined {
  if (object.form === "helm") return lossOfRelease(object);
  if (!deletesClaims(object)) return isBuiltIn(object) ? LOSSES.get(object.kind ?? "") : undefined;
  return {
    severity: "error",
    sentence: `Its live policy is \`${whenDeleted(object).step} = "Delete"\`, so its claims and their data are deleted too, which the plan does not show.`,
  };
}

function lossOfRelease(release: Release): Loss {
  const data = dataInChart(release);
  const uninstalled = "Helm uninstalls the release, so its Pods stop";
  if (data.length === 0) {
    const unread = release.chart ? "" : " If its chart, which kubesnag cannot read, makes claims or CRDs, they go too.";
    return { severity: "warning", sentence: `${uninstalled}.${unread}` };
  }
  const certain = data.filter((it) => !it.isConditional);
  const kinds = [...new Set((certain.length > 0 ? certain : data).map(({ kind }) => kind))];
  const lost = `${uninstalled}, and the ${listed(kinds)} of its chart ${kinds.length > 1 ? "go" : "goes"} with all the data`;
  return certain.length > 0
    ? { severity: "error", sentence: `${lost}.` }
    : { severity: "warning", sentence: `${lost}, if the template's condition holds.` };
}

export function deletesClaims(object: KubeObject): boolean {
  if (!isKind(object, "StatefulSet")) return false;
  const templates = api(object).get("spec.volumeClaimTemplates");
  return templates.select("*").length > 0 && whenDeleted(object).string === "Delete";
}

export function whenDeleted(set: KubeObject): Cursor {
  return api(set).get("spec.persistentVolumeClaimRetentionPolicy.whenDeleted");
}

/** Whether deleting it for good deletes data, or other objects. */
export function holdsData(object: KubeObject): boolean {
  if (object.form === "helm") return dataInChart(object).length > 0;
  return (
    isKind(object, "Namespace", "PersistentVolumeClaim", "PersistentVolume", "CustomResourceDefinition") ||
    deletesClaims(object)
  );
}
