import type { Lab } from "./fixture.ts";

/** Stands in for a kubelet, as `meanwhile`. */
export async function runPods(lab: Lab): Promise<void> {
  for (const { metadata, status } of await lab.list("Pod")) {
    if (status.phase !== "Pending") continue;
    await lab.patch(`Pod/${metadata.name}`, { status: { phase: "Running" } }, { subresource: "status" });
  }
}

/** Waits until a workload has created its one Pod. */
export async function awaitPod(lab: Lab): Promise<void> {
  await lab.expect({ "Pod/*": [{}] });
}

/** Creates `Job/child` for `CronJob/app` as its controller would, and waits for its Pod. */
export async function startChildJob(lab: Lab): Promise<void> {
  const parent = await lab.get("CronJob/app");
  if (!parent) throw new Error("CronJob/app does not exist");
  const { apiVersion, kind, metadata, spec } = parent;
  const owner = {
    apiVersion,
    kind,
    name: metadata.name,
    uid: metadata.uid,
    controller: true,
    blockOwnerDeletion: true,
  };
  await lab.create({
    apiVersion: "batch/v1",
    kind: "Job",
    metadata: { name: "child", ownerReferences: [owner] },
    spec: spec.jobTemplate.spec,
  });
  await awaitPod(lab);
}
