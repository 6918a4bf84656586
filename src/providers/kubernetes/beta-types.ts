import type { Cursor } from "../../value/cursor.ts";

export interface BetaType {
  /** What the provider calls, whatever the cluster serves. */
  readonly apiVersion: string;
  readonly successor?: string;
}

export const BETA_TYPES: Readonly<Record<string, BetaType>> = {
  kubernetes_certificate_signing_request: {
    apiVersion: "certificates.k8s.io/v1beta1",
    successor: "kubernetes_certificate_signing_request_v1",
  },
  kubernetes_cron_job: { apiVersion: "batch/v1beta1", successor: "kubernetes_cron_job_v1" },
  kubernetes_csi_driver: { apiVersion: "storage.k8s.io/v1beta1", successor: "kubernetes_csi_driver_v1" },
  kubernetes_horizontal_pod_autoscaler: {
    apiVersion: "autoscaling/v2beta2",
    successor: "kubernetes_horizontal_pod_autoscaler_v2",
  },
  kubernetes_horizontal_pod_autoscaler_v2beta2: {
    apiVersion: "autoscaling/v2beta2",
    successor: "kubernetes_horizontal_pod_autoscaler_v2",
  },
  kubernetes_ingress: { apiVersion: "extensions/v1beta1", successor: "kubernetes_ingress_v1" },
  kubernetes_pod_disruption_budget: { apiVersion: "policy/v1beta1", successor: "kubernetes_pod_disruption_budget_v1" },
  kubernetes_pod_security_policy: { apiVersion: "policy/v1beta1" },
  kubernetes_pod_security_policy_v1beta1: { apiVersion: "policy/v1beta1" },
};

/** The unsuffixed autoscaler calls the beta API only when it has one of these blocks. Undefined for other types. */
export function betaBlocksOf(type: string, body: Cursor): Cursor[] | undefined {
  if (type !== "kubernetes_horizontal_pod_autoscaler") return undefined;
  return [body.get("spec.metric"), body.get("spec.behavior")].flatMap((place) => place.items());
}
