/** Whether a delete that names no propagation policy leaves the object's Jobs or Pods behind. */
export function orphansByDefault(apiVersion: string | undefined, kind: string | undefined): boolean {
  return kind === "Job" || kind === "ReplicationController" || (kind === "CronJob" && apiVersion === "batch/v1beta1");
}
