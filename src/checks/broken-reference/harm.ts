import { rowIn } from "../../lazy-table.ts";
import type { Link } from "../../objects/relations/links.ts";

const NO_START = "New Pods cannot start.";

const BY_SOURCE: Readonly<Record<string, string>> = {
  ClusterRoleBinding: "The binding is stored, and grants nothing.",
  HorizontalPodAutoscaler: "The autoscaler is stored, and scales nothing.",
  PersistentVolume: "The volume stays reserved for a claim that does not come.",
  PersistentVolumeClaim: "The claim stays `Pending`.",
  RoleBinding: "The binding is stored, and grants nothing.",
  Secret: "Kubernetes deletes a token Secret that has no account.",
};

/** What comes of a link that leads nowhere, in a sentence. */
export function harmOf({ from, kind, isHome, place }: Link): string {
  if (isHome) return "Nothing can be created in a namespace that does not exist.";
  if (from.kind === "Ingress")
    return kind === "Service"
      ? "The Ingress is stored, and its requests fail."
      : "The Ingress is served without its certificate.";
  if (place.path.some((step) => /^image_?pull_?secrets$/i.test(String(step))))
    return "Images that need it cannot be pulled.";
  return rowIn(BY_SOURCE, from.kind) ?? NO_START;
}
