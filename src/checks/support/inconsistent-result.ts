import type { KubeObject } from "../../objects/object.ts";
import { isKind } from "../../objects/object.ts";

/** What follows when the server's answer differs from the manifest. It continues a sentence. */
export function inconsistentResult(object: KubeObject): string {
  const loss = isKind(object, "PersistentVolumeClaim") ? ", which for a claim can lose its data" : "";
  return `so the apply fails with \`Provider produced inconsistent result after apply\`. A new object is left tainted, and each later apply deletes and re-creates it${loss}.`;
}

export const UNTAINT = "If an apply has already failed, run `terraform untaint` first to keep the object.";
