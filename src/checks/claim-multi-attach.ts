import { possibleAutoscalers, scaleTarget } from "../objects/autoscaled.ts";
import type { KubeObject, Resource } from "../objects/object.ts";
import { isKind, isUnset } from "../objects/object.ts";
import type { Declared } from "../objects/relations/directory.ts";
import { directoryOfRoot } from "../objects/relations/directory.ts";
import { linksOf } from "../objects/relations/links.ts";
import { classOfClaim, usersOfClaim, volumeOfClaim } from "../objects/relations/storage.ts";
import type { Root } from "../objects/root.ts";
import { api } from "../objects/view.ts";
import { podSpec } from "../objects/workload.ts";
import { code } from "../text/markdown.ts";
import type { Cursor } from "../value/cursor.ts";
import type { Check, Context } from "./support/check.ts";
import { rivalAmong } from "./support/rival.ts";
import { objectName, shown } from "./support/wording.ts";

/** Their volumes lie on one node, to which the scheduler sends every Pod that mounts them. */
const LOCAL = /no-provisioner|local|hostpath|topolvm|lvm|zfs/i;
/** These serve any number of nodes, whatever the claim asks for. */
const SHARED = /nfs|efs|file|cephfs|smb|fuse|s3/i;

export const claimMultiAttach: Check<Resource> = {
  id: "claim-multi-attach",
  severity: "warning",
  summary: "A ReadWriteOnce claim that Pods on two nodes will need at once",
  forms: ["typed", "manifest", "kubectl"],
  evidence: ["https://kubernetes.io/docs/concepts/storage/persistent-volumes/#access-modes"],
  proofs: ["replicas", "rolling", "shared"],

  *inspect(object, context) {
    const { root, isAudit } = context;
    if (isAudit || !podSpec(object) || isPlaced(object)) return;
    for (const link of linksOf(root, object).filter(({ kind }) => kind === "PersistentVolumeClaim")) {
      const [claim] = directoryOfRoot(root).exactly(link);
      const clash =
        claim && attachesOnce(root, claim)
          ? (withItself(object, root) ?? withAnother(object, claim, context))
          : undefined;
      if (!claim || !clash) continue;
      yield {
        problem: clash.problem,
        place: link.place,
        related: [clash.place?.span ?? [], claim.object.blocks].flat(),
        assumed: clash.place?.assumed ?? api(claim.object).get("spec.accessModes").assumed,
        title: "Two nodes may need this claim at once",
        message: `${objectName(claim.object)} is \`ReadWriteOnce\`, and ${clash.cause}. By Kubernetes' documentation, such a volume is attached to one node at a time, so a Pod that lands on another node cannot start. ${clash.way}`,
      };
    }
  },
};

interface Clash {
  readonly problem: string;
  readonly place?: Cursor;
  readonly cause: string;
  readonly way: string;
}

function attachesOnce(root: Root, claim: Declared): boolean {
  const modes = api(claim.object).select("spec.accessModes.*");
  if (modes.length === 0 || modes.some(({ string }) => string !== "ReadWriteOnce")) return false;
  const [volume, storageClass] = [volumeOfClaim(root, claim), classOfClaim(root, claim.object)];
  const kinds = [
    api(claim.object).get("spec.storageClassName").string,
    storageClass && api(storageClass).get("provisioner").string,
    volume && api(volume).get("spec.csi.driver").string,
    ...["local", "hostPath", "nfs", "cephfs", "azureFile"].filter(
      (it) => volume && !api(volume).get(`spec.${it}`).isAbsent,
    ),
  ];
  return !kinds.some((it) => it && (LOCAL.test(it) || SHARED.test(it)));
}

/** Whoever steers the Pods may have put them all on one node. */
function isPlaced(workload: KubeObject): boolean {
  const pod = api(workload, podSpec(workload));
  const selector = pod.get("nodeSelector");
  const isOfOneNode = selector.unknown !== undefined || !selector.field("kubernetes.io/hostname").isAbsent;
  return (
    isOfOneNode || ["nodeName", "affinity.podAffinity", "affinity.nodeAffinity"].some((it) => !isUnset(pod.get(it)))
  );
}

function withItself(workload: Resource, root: Root): Clash | undefined {
  const [name, replicas] = [objectName(workload), api(workload).get("spec.replicas")];
  const ownClaims = "Use a `ReadWriteMany` claim, or give each Pod a claim of its own.";
  if (isKind(workload, "DaemonSet"))
    return { problem: "replicas", cause: `${name} runs on every node`, way: ownClaims };
  if (!isKind(workload, "Deployment", "StatefulSet") || replicas.number === 0) return undefined;
  if ((replicas.number ?? 1) > 1)
    return { problem: "replicas", place: replicas, cause: `${name} has ${shown(replicas)} replicas`, way: ownClaims };
  const scaler = possibleAutoscalers(workload, root).find(
    (it) => !it.dormant && scaleTarget(it).field("name").string && (api(it).get("spec.maxReplicas").number ?? 0) > 1,
  );
  if (scaler) return { problem: "replicas", cause: `${code(scaler.address)} scales ${name} up`, way: ownClaims };
  const strategy = api(workload).get("spec.strategy");
  const [type, down] = [strategy.field("type"), api(workload, strategy).get("rollingUpdate.maxUnavailable")];
  const isRolling = type.isAbsent || type.string === "RollingUpdate";
  // A percentage of one Pod is rounded down.
  const keepsOld = down.isAbsent || /^(0|\d\d?%)$/.test(down.string ?? "");
  const surges = !/^0%?$/.test(api(workload, strategy).get("rollingUpdate.maxSurge").string ?? "");
  if (workload.kind !== "Deployment" || !isRolling || !keepsOld || !surges) return undefined;
  const cause = `a rolling update of ${name} keeps the old Pod until the new one is ready`;
  return { problem: "rolling", place: strategy, cause, way: "Use the strategy `Recreate`." };
}

/** A Job that runs once is often meant to be done before the others start. */
function withAnother(workload: Resource, claim: Declared, context: Context): Clash | undefined {
  const users = usersOfClaim(context.root, claim).filter(
    (it) => it.kind !== "Job" && api(it).get("spec.replicas").number !== 0,
  );
  const other = users.includes(workload) ? rivalAmong(workload, users, context) : undefined;
  if (!other || isPlaced(other) || (other.kind === "CronJob" && workload.kind === "CronJob")) return undefined;
  const cause = `both ${objectName(workload)} and ${objectName(other)} mount it`;
  return {
    problem: "shared",
    cause,
    way: "Keep the two on one node with a Pod affinity, or use a `ReadWriteMany` claim.",
  };
}
