import type { Edit } from "./edits.ts";
import type { Field } from "./field.ts";
import { compareQuantities } from "./quantity.ts";
import { isBeyondTables } from "./release.ts";
import { sourcesOf } from "./validation/volumes.ts";

/** Fields of which the server refuses an update. */
export interface Immutable {
  /** The first one names the row. */
  readonly kinds: readonly string[];
  readonly paths: readonly string[];
  /** Whether an edit inside one of them is refused. By default each is. */
  refuses?(edit: Edit): boolean;
  /** The way that works. */
  readonly route: string;
}

const NEW_NAME = "Give it a new name, and delete the old one.";
const POD_KEEPS =
  /^(Container\.image|PodSpec\.(tolerations|schedulingGates|activeDeadlineSeconds|nodeName|priority|preemptionPolicy))$/;
const SCHEDULING = /^(PodSpec\.(nodeSelector|affinity|tolerations|schedulingGates)|PodTemplateSpec\.metadata)$/;
const SCHEDULING_OR_SIZE = new RegExp(`${SCHEDULING.source}|^Container\\.resources$`);

function isUnder(field: Field | undefined, keys: RegExp): boolean {
  return field !== undefined && (keys.test(field.key) || isUnder(field.parent, keys));
}

const was = ({ base }: Edit, path: string): Field => base.top.get(path);
const is = ({ head }: Edit, path: string): Field => head.top.get(path);
const bothSet = ({ base, head }: Edit): boolean => !base.isUnset && !head.isUnset;
const isFrozen = (edit: Edit): boolean => was(edit, "immutable").isTrue;
const hasAddress = (edit: Edit): boolean =>
  [was, is].every((side) => (side(edit, "spec.type").or("") ?? "ExternalName") !== "ExternalName");
const staysBalancer = (edit: Edit): boolean =>
  [was, is].every((side) => side(edit, "spec.type").text === "LoadBalancer");
const isPrimary = ({ head }: Edit): boolean => head.step === 0;

function inJobTemplate(edit: Edit): boolean {
  const mayBeHeld = was(edit, "spec.suspend").or("false") !== "false";
  return !(mayBeHeld && isUnder(edit.head, isBeyondTables(edit.head.sender.release) ? SCHEDULING_OR_SIZE : SCHEDULING));
}

function isFixedCount(edit: Edit): boolean {
  if (is(edit, "spec.completionMode").or("") !== "Indexed") return true;
  const parallelism = is(edit, "spec.parallelism").or("1");
  return parallelism !== undefined && edit.head.or("1") !== parallelism;
}

function inPod(edit: Edit): boolean {
  const { base, head } = edit;
  if (head.key === "PodSpec.activeDeadlineSeconds")
    return base.isPresent && (head.isAbsent || (head.number ?? 0) > (base.number ?? Infinity));
  if (head.key === "PodSpec.tolerations") return head.members.length < base.members.length;
  return !isUnder(head, POD_KEEPS) && !(was(edit, "spec.schedulingGates").isSet && isUnder(head, SCHEDULING));
}

function inClaim({ base, head }: Edit): boolean {
  if (head.key === "VolumeResourceRequirements.requests" && head.step === "storage")
    return compareQuantities(head.text ?? "", base.text ?? "") === -1;
  // The cluster fills these in, perhaps with the very value that is now written.
  if (/\.(storageClassName|volumeName|dataSource|dataSourceRef)$/.test(head.key)) return !base.isAbsent;
  return head.key !== "PersistentVolumeClaimSpec.volumeAttributesClassName" && !isUnder(head, /\.dataSourceRef$/);
}

function inVolume({ base, head }: Edit): boolean {
  const spec = head.within("PersistentVolumeSpec") as Field;
  const part = String(head.place.path[spec.place.path.length]);
  if (part === "nodeAffinity") return base.top.get("spec.nodeAffinity").isPresent;
  const isAdded = isUnder(head, /\.controllerExpandSecretRef$/) && base.isAbsent;
  return part === "volumeMode" || (sourcesOf(spec).includes(part) && !isAdded);
}

/** A value may move between `data` and `stringData`. */
function inSecretData(edit: Edit): boolean {
  const [before, after] = [edit.base, edit.head].map(({ top, step }) => {
    const [plain, encoded] = [top.at("stringData").at(String(step)), top.at("data").at(String(step))];
    return plain.text ?? (encoded.text && Buffer.from(encoded.text, "base64").toString());
  });
  return isFrozen(edit) && (before === undefined || before !== after);
}

export const IMMUTABLE: readonly Immutable[] = [
  {
    kinds: ["Deployment", "DaemonSet", "ReplicaSet", "StatefulSet", "Job"],
    paths: ["spec.selector"],
    refuses: (edit) => was(edit, "spec.selector").isPresent && is(edit, "spec.selector").isPresent,
    route: "Put a new label on the template only, or give the object a new name, which replaces all its Pods at once.",
  },
  {
    kinds: ["StatefulSet"],
    paths: ["spec.volumeClaimTemplates"],
    route:
      "Resize or relabel each claim itself. To change the template, delete the StatefulSet with `--cascade=orphan`, which keeps its Pods and claims, and create it again.",
  },
  {
    kinds: ["StatefulSet"],
    paths: ["spec.serviceName", "spec.podManagementPolicy", "spec.revisionHistoryLimit"],
    refuses: ({ head }) => head.step !== "revisionHistoryLimit" || !head.isSince("1.30"),
    route: "Delete the StatefulSet with `--cascade=orphan`, which keeps its Pods and claims, and create it again.",
  },
  {
    kinds: ["Job"],
    paths: ["spec.template"],
    refuses: inJobTemplate,
    route: "Give the Job a new name, which runs it again.",
  },
  {
    kinds: ["Job"],
    paths: [
      "completions",
      "completionMode",
      "podFailurePolicy",
      "successPolicy",
      "backoffLimitPerIndex",
      "managedBy",
    ].map((it) => `spec.${it}`),
    refuses: (edit) => edit.head.step !== "completions" || isFixedCount(edit),
    route: "Give the Job a new name, which runs it again.",
  },
  { kinds: ["Pod"], paths: ["spec"], refuses: inPod, route: "Give the Pod a new name, or let a Deployment make it." },
  {
    kinds: ["Service"],
    paths: ["spec.clusterIP"],
    refuses: (edit) => hasAddress(edit) && (bothSet(edit) || edit.head.text === "None"),
    route: "Add a second Service, or give this one a new name.",
  },
  {
    kinds: ["Service"],
    paths: ["spec.type"],
    refuses: (edit) =>
      was(edit, "spec.clusterIP").text === "None" &&
      is(edit, "spec.clusterIP").isUnset &&
      /^(NodePort|LoadBalancer)$/.test(edit.head.text ?? ""),
    route:
      "Its cluster IP stays `None`, which that type does not allow. Add a second Service, or give this one a new name.",
  },
  {
    kinds: ["Service"],
    paths: ["spec.clusterIPs", "spec.ipFamilies"],
    refuses: (edit) => hasAddress(edit) && isPrimary(edit) && was(edit, "spec.clusterIP").text !== "None",
    route: "Add a second Service, or give this one a new name.",
  },
  {
    kinds: ["Service"],
    paths: ["spec.loadBalancerClass", "spec.healthCheckNodePort"],
    // An admission webhook may have set the class, and the server the port.
    refuses: (edit) => staysBalancer(edit) && (bothSet(edit) || edit.head.step === "loadBalancerClass"),
    route: "Add a second Service, move the traffic, and delete this one.",
  },
  {
    kinds: ["PersistentVolumeClaim"],
    paths: ["spec"],
    refuses: inClaim,
    route: "A claim can only grow. Add a second claim, copy the data, and delete this one in a later change.",
  },
  {
    kinds: ["PersistentVolume"],
    paths: ["spec"],
    refuses: inVolume,
    route: "Add a second volume, and move its claim over.",
  },
  {
    kinds: ["ConfigMap"],
    paths: ["data", "binaryData", "immutable"],
    refuses: isFrozen,
    route: `It is marked \`immutable\`. ${NEW_NAME}`,
  },
  {
    kinds: ["Secret"],
    paths: ["data", "stringData", "immutable"],
    refuses: inSecretData,
    route: `It is marked \`immutable\`. ${NEW_NAME}`,
  },
  { kinds: ["Secret"], paths: ["type"], route: NEW_NAME },
  {
    kinds: ["StorageClass"],
    paths: ["parameters", "provisioner", "reclaimPolicy", "volumeBindingMode"],
    route: "Add a class with a new name. Volumes that exist keep their settings.",
  },
  { kinds: ["RoleBinding", "ClusterRoleBinding"], paths: ["roleRef"], route: NEW_NAME },
  { kinds: ["PriorityClass"], paths: ["value", "preemptionPolicy"], route: NEW_NAME },
  {
    kinds: ["ResourceQuota"],
    paths: ["spec.scopes"],
    refuses: (edit) => membersOf(was(edit, "spec.scopes")) !== membersOf(is(edit, "spec.scopes")),
    route: NEW_NAME,
  },
  { kinds: ["IngressClass"], paths: ["spec.controller"], route: NEW_NAME },
  { kinds: ["RuntimeClass"], paths: ["handler"], route: NEW_NAME },
  { kinds: ["EndpointSlice"], paths: ["addressType"], route: NEW_NAME },
  { kinds: ["VolumeAttributesClass"], paths: ["driverName", "parameters"], route: NEW_NAME },
  {
    kinds: ["CSIDriver"],
    paths: ["spec.attachRequired", "spec.volumeLifecycleModes"],
    refuses: (edit) => edit.head.step === "attachRequired" || modesOf(edit.base) !== modesOf(edit.head),
    route: "Delete it and create it again.",
  },
  {
    kinds: ["CustomResourceDefinition"],
    paths: ["spec.scope", "spec.names.kind"],
    route: "Only a new CRD can have it, and deleting this one deletes all its objects.",
  },
];

function membersOf({ members }: Field): string {
  return [...new Set(members.map(({ text }) => text))].sort().join();
}

function modesOf({ top }: Field): string {
  return membersOf(top.get("spec.volumeLifecycleModes")) || "Persistent";
}
