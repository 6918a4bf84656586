import type { Field } from "../field.ts";
import { holds, NO_BACKSTEPS, RELATIVE_PATH } from "./formats.ts";
import type { Refusal, Requirement, Requirements } from "./requirement.ts";
import { atMostOne, forbidden, itemNamed, notFound, oneOf, required, unique, wrong } from "./requirement.ts";

/** Each claim template of a StatefulSet gives its Pods a volume too. */
function hasVolume(name: Field): Refusal[] {
  const templates = name.within("StatefulSetSpec")?.at("volumeClaimTemplates");
  const mayBeIt = ({ text = name.text }: Field): boolean => text === name.text;
  if (templates && (!templates.isComplete || templates.select("*.metadata.name").some(mayBeIt))) return [];
  return notFound(name, [(name.within("PodSpec") as Field).at("volumes")], "a volume");
}

const propagation: Requirement = (field) => {
  const privileged = field.within("Container")?.get("securityContext.privileged");
  return field.text === "Bidirectional" && privileged?.or("false") === "false"
    ? forbidden(field, "outside a privileged container", privileged)
    : [];
};

const recursiveReadOnly: Requirement = (field) => {
  const readOnly = (field.parent as Field).at("readOnly");
  const isOn = field.text === "Enabled" || field.text === "IfPossible";
  return isOn && readOnly.or("false") === "false" ? forbidden(field, `unless ${readOnly} is true`, readOnly) : [];
};

const rawDevice: Requirement = (name) => {
  const volume = itemNamed([(name.within("PodSpec") as Field).at("volumes")], name.text ?? "");
  const mount = itemNamed(name.within("Container")?.select("volumeMounts") ?? [], name.text ?? "");
  if (mount) return forbidden(name, "for a volume that the container mounts as well", mount.at("name"));
  const isNoClaim = volume?.at("persistentVolumeClaim").isAbsent && volume.at("ephemeral").isAbsent;
  return volume && isNoClaim ? wrong(name, "a volume that is a claim", volume) : [];
};

export const MOUNTS: Requirements = {
  Container: { volumeMounts: unique("mountPath"), volumeDevices: [unique("name"), unique("devicePath")] },
  VolumeMount: {
    name: [required, hasVolume],
    mountPath: required,
    subPath: holds(RELATIVE_PATH),
    subPathExpr: holds(RELATIVE_PATH),
    mountPropagation: propagation,
    recursiveReadOnly: [oneOf("Disabled", "IfPossible", "Enabled"), recursiveReadOnly],
    ".": atMostOne("subPath", "subPathExpr"),
  },
  VolumeDevice: { name: [required, hasVolume, rawDevice], devicePath: [required, holds(NO_BACKSTEPS)] },
};
