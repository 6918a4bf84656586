import type { KubeObject } from "../../objects/object.ts";
import { isKind } from "../../objects/object.ts";

const LOSSES = {
  CustomResourceDefinition: ", which deletes every custom resource of its kind",
  PersistentVolumeClaim: ", which for a claim can lose its data",
};

/** What follows when the server's answer differs from the manifest. It continues a sentence. */
export function inconsistentResult(object: KubeObject): string {
  const loss = Object.entries(LOSSES).find(([kind]) => isKind(object, kind))?.[1] ?? "";
  return `so the apply fails with \`Provider produced inconsistent result after apply\`. A new object is left tainted, and each later apply deletes and re-creates it${loss}.`;
}

export const UNTAINT = "If an apply has already failed, run `terraform untaint` first to keep the object.";
